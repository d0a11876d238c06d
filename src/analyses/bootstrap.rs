//! The bootstrap gives one model a percentile interval for its AUC, and a pointwise band around its ROC curve.

use super::prelude::*;
use crate::model::bounds::RESAMPLES;
use crate::resample::curves::{BandSettings, CurvesJob, VALUES_PER_CURVE};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Bootstrap {
    pub model: usize,
    band: BandSettings,
}

#[derive(Serialize, Deserialize)]
pub struct CurveBand {
    auc: Option<Interval>,
    /// Each point has an FPR, and the lowest and highest TPR of the interval there.
    pub points: Vec<[f64; 3]>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BootstrapView {
    name: String,
    interval: String,
}

impl Analysis for Bootstrap {
    type Output = CurveBand;
    type View = BootstrapView;
    type Job = CurvesJob;

    const RESAMPLED_BY: Option<&str> = Some("bootstrap");
    const OPTIONS: &[CommandOption] =
        &[option("bootstrap", "N", "replicates for intervals and for who wins where")
            .read(|call, text| set(&mut call.settings.resamples, RESAMPLES.parse(text)? as u32))
            .write(|call| written(call.has("bootstrap").then_some(call.settings.resamples)))
            .for_two_classes()];

    fn questions(context: Context, _: Scope) -> Vec<Self> {
        let band = BandSettings::of(context);
        context.visible_indices().into_iter().map(|model| Self { model, band }).collect()
    }

    fn job(&self, rows: &RowEvaluation) -> Value<Option<CurvesJob>> {
        CurvesJob::new(rows, &[self.model], self.band).map(Some)
    }

    fn compute(&self, _: &RowEvaluation, replicates: &[f64]) -> Value<CurveBand> {
        let interval = |column: usize| {
            let resamples = replicates.chunks(VALUES_PER_CURVE).skip(1);
            Spread::new(resamples.map(|values| values[column])).middle(self.band.level).ok()
        };
        let points = (1..).zip(self.band.grid.points());
        let points = points.filter_map(|(column, fpr)| interval(column).map(|[low, high]| [fpr, low, high]));
        Ok(CurveBand { auc: interval(0).filter(|[low, high]| low < high), points: points.collect() })
    }

    fn view(&self, band: &CurveBand, context: Context) -> BootstrapView {
        let interval = band.auc.map_or("none, because no resample differs".into(), |auc| range(auc, decimal));
        BootstrapView { name: context.model(self.model).name.into(), interval }
    }

    fn write(&self, band: Value<CurveBand>, context: Context, draft: &mut Draft) {
        let auc = band.as_ref().ok().and_then(|band| band.auc);
        draft.model(self.model)["bootstrap"] = json!({ "auc_ci": auc, "threshold_ci": null });
        match band.map(|band| self.view(&band, context).interval) {
            Err(reason) => draft.not_resampled(context, &[self.model], "bootstrap interval", reason),
            Ok(interval) => {
                let note = format!("{} bootstrap percentile interval {interval}", level(self.band.level));
                draft.text.add(Section::Auc(self.model), table_line("", "", &note));
            }
        }
    }
}
