//! The partial AUC is the area under each visible curve over the zoomed range of FPR.

use super::prelude::*;
use crate::model::bounds::{RATE, is_fpr_range};
use crate::model::evaluation::Evaluation;
use crate::text::numbers::significant;

pub const DEFINITION: Definition = Definition { options: OPTIONS, ..Definition::EMPTY };

const PARTIAL_FPR: OptionName = OptionName("partial-fpr");
const MCCLISH: Source = Source {
    citation: "McClish 1989",
    reference: "McClish DK. Analyzing a portion of the ROC curve. Med Decis Making 1989;9:190-195.",
};

const OPTIONS: &[CommandOption] = &[PARTIAL_FPR
    .option("X|A:B", "partial AUC over this range of FPR; figures zoom to it")
    .read(|call, text| {
        let (from, to) = text.split_once(':').unwrap_or(("0", text));
        let ends = RATE.parse(from).and_then(|from| Ok([from, RATE.parse(to)?]));
        let wanted = "above 0 and at most 1, or a range such as 0.1:0.3";
        set(&mut call.settings.zoom, ends.ok().filter(|&ends| is_fpr_range(ends)).ok_or(wanted)?)
    })
    .write(|call| vec![call.settings.zoom.map(plain).join(":")])
    .for_two_classes()];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PartialAuc {
    models: Vec<usize>,
    fpr_range: [f64; 2],
}

/// Each model has a raw and a standardised area.
type Areas = Vec<Value<(f64, f64)>>;

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PartialAucView {
    rows: Vec<PartialArea>,
    sentence: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PartialArea {
    name: String,
    raw: String,
    standardised: String,
}

/// The areas need only the sweeps, so a figure's caption can state them without an answer.
pub fn sentence(context: Context) -> Option<String> {
    let question = PartialAuc::questions(context, Scope::Screen).pop()?;
    question.view(&question.areas(context.evaluation), context).sentence
}

fn texts((raw, standardised): (f64, f64)) -> [String; 2] {
    [plain(significant(raw, 3)), decimal(standardised)]
}

impl PartialAuc {
    fn areas(&self, evaluation: &Evaluation) -> Areas {
        self.models.iter().map(|&model| roc::partial_auc(&evaluation.sweeps[model], self.fpr_range)).collect()
    }
}

impl Analysis for PartialAuc {
    type Output = Areas;
    type View = PartialAucView;
    type Job = ();

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let is_given = matches!(scope, Scope::Report(call) if call.has(PARTIAL_FPR));

        let question = Self { models: context.visible_indices(), fpr_range: context.settings.zoom };
        Vec::from_iter((is_given || context.settings.is_zoomed()).then_some(question))
    }

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<Areas> {
        Ok(self.areas(&rows.evaluation))
    }

    fn view(&self, areas: &Areas, context: Context) -> PartialAucView {
        let rows = Vec::from_iter(self.models.iter().zip(areas).filter_map(|(&model, area)| {
            let [raw, standardised] = texts(area.ok()?);
            Some(PartialArea { name: context.short_name(model), raw, standardised })
        }));
        let values =
            listed(rows.iter().map(|row| format!("{} for {}", row.standardised, row.name)).collect());
        let fprs = format!("{} {}", context.settings.terms.fpr(), range(self.fpr_range, plain));
        let sentence = format!("Over {fprs}, the partial AUC (standardised after McClish) is {values}.");
        PartialAucView { sentence: (!rows.is_empty()).then_some(sentence), rows }
    }

    fn write(&self, areas: Value<Areas>, context: Context, parts: &mut ReportParts) {
        let areas = areas.unwrap_or_default();
        for (&model, area) in self.models.iter().zip(&areas) {
            let (raw, standardized) = area.ok().unzip();
            parts.model(model)["partial_auc"] = json!({ "raw": raw, "standardized": standardized });
            if let Ok([raw, standardised]) = area.map(texts) {
                let (fpr, ends) = (context.settings.terms.fpr(), range(self.fpr_range, plain));
                let note = format!("over {fpr} {ends}; standardised {standardised}");
                parts.text.add(Section::Auc(model), table_line("Partial AUC", &raw, &note));
            }
        }
        if let Some(sentence) = self.view(&areas, context).sentence {
            parts.methods.add(
                Section::AllModels,
                format!("The partial AUC was standardised ({}).", parts.cite(&MCCLISH)),
            );
            // Where the bootstrap has run, it has already stated the area, with its interval.
            let is_stated = |&model: &usize| parts.estimates.of(Section::Auc(model)).next().is_some();
            if !(context.settings.is_zoomed() && self.models.iter().all(is_stated)) {
                parts.results.add(Section::AllModels, sentence + " It has no interval.");
            }
        }
    }
}
