//! This analysis gives the ROC curve and the AUC of each fold that the file names.

pub mod layer;

use super::prelude::*;
use crate::model::breakdown::with_sample;
use crate::model::context::FprGrid;
use crate::stats::sweep::Sweep;

pub const DEFINITION: Definition = Definition::EMPTY;

const MOST_DRAWN: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Folds {
    pub model: usize,
    grid: FprGrid,
}

#[derive(Default, Serialize, Deserialize)]
pub struct FoldCurves {
    names: Vec<String>,
    aucs: Vec<Option<f64>>,
    mean: Option<f64>,
    deviation: Option<f64>,
    pub curves: Vec<Vec<(f64, f64)>>,
    /// Each point has an FPR, and the mean and standard deviation of the folds' TPR there.
    pub mean_curve: Vec<[f64; 3]>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FoldsView {
    name: String,
    text: String,
}

impl Analysis for Folds {
    type Output = FoldCurves;
    type View = FoldsView;
    type Job = ();

    fn questions(context: Context, _: Scope) -> Vec<Self> {
        let grid = context.fpr_grid();
        context
            .visible()
            .filter(|model| model.summary.folds > 0)
            .map(|model| Self { model: model.index, grid })
            .collect()
    }

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<FoldCurves> {
        let (model, fprs) = (&rows.dataset.models[self.model], self.grid.points());
        let all = model.sample();
        let folds = model.cases.folds.as_ref().ok_or(Undefined("there are no folds"))?;
        let mut members = vec![Vec::new(); folds.names.len()];
        (0u32..).zip(&folds.of_case).for_each(|(case, &fold)| members[fold as usize].push(case));
        let (mut found, mut tprs) = (FoldCurves::default(), Vec::new());
        for (name, cases) in folds.names.iter().zip(members) {
            let sweep = with_sample(all, &cases, Sweep::new);
            if sweep.last() > 0 {
                found.names.push(name.clone());
                found.aucs.push(roc::auc(&sweep).ok());
            }
            if sweep.both_classes().is_ok() {
                found.curves.extend((tprs.len() < MOST_DRAWN).then(|| roc::outline(&sweep, 0.004)));
                tprs.push(Vec::from_iter(fprs.iter().map(|&fpr| roc::tpr_at(&sweep, fpr))));
            }
        }
        let mean_curve = Vec::from_iter(fprs.iter().enumerate().filter_map(|(at, &fpr)| {
            let spread = Spread::new(tprs.iter().map(|of_fold| of_fold[at]));
            Some([fpr, spread.mean().ok()?, spread.deviation().ok()?])
        }));
        let aucs = Spread::new(found.aucs.iter().flatten().copied());
        Ok(FoldCurves { mean: aucs.mean().ok(), deviation: aucs.deviation().ok(), mean_curve, ..found })
    }

    fn view(&self, folds: &FoldCurves, context: Context) -> FoldsView {
        let (model, used) = (context.model(self.model), folds.aucs.iter().flatten().count());
        let (pooled, unused) = (format!("pooled AUC {}", model.summary.auc.text), folds.aucs.len() - used);
        let rest = if unused > 0 { format!("; {unused} more have one class only") } else { String::new() };
        let text = match folds.mean.map(decimal).zip(folds.deviation.map(decimal)) {
            Some((mean, sd)) => format!("mean AUC of {used} folds {mean} (SD {sd}); {pooled}{rest}"),
            None => format!("fewer than two folds hold both classes; {pooled}"),
        };
        FoldsView { name: model.name.into(), text }
    }

    fn write(&self, folds: Value<FoldCurves>, context: Context, parts: &mut ReportParts) {
        let Ok(folds) = folds else { return };
        let (section, text) = (Section::Curve(self.model), self.view(&folds, context).text);
        parts.model(self.model)["folds"] =
            json!({ "names": folds.names, "auc": folds.aucs, "mean": folds.mean, "sd": folds.deviation });
        parts.text.add(section, format!("  Folds: {text}"));
        let result = folds.mean.zip(folds.deviation).map(|(mean, sd)| {
            let used = folds.aucs.iter().flatten().count();
            format!(
                "The AUC above pools all folds; over the {used} folds with both classes, the mean was {} (SD {}).",
                decimal(mean),
                decimal(sd)
            )
        });
        parts.results.add(section, result.unwrap_or("The AUC above pools all folds.".into()));
    }
}
