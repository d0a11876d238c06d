//! This analysis reports how a threshold that was chosen on other rows, or for a budget per period, turned out.

use super::prelude::*;
use crate::input::filter::Filter;
use crate::metrics::goal::Aim;
use crate::model::call::GOAL;
use crate::report::point::point_json;
use crate::views::budget::{Overrun, overrun};
use crate::views::decision::confirmation;

pub const DEFINITION: Definition = Definition { options: OPTIONS, ..Definition::EMPTY };

const OPTIONS: &[CommandOption] = &[
    option("choose-on", "COL=V", "meet the goal on these rows, or on file=NAME, and report on the others")
        .read(|call, text| set(&mut call.choices.choose_on, Filter::parse(text).ok_or("like split=valid")?))
        .write(|call| Vec::from_iter(call.choices.choose_on.as_ref().map(Filter::typed)))
        .only_if(|call| call.has(GOAL) || !call.thresholds.is_empty(), "goes with --goal")
        .scripted()
        .for_two_classes(),
    option("per", "COL[:CUT]", "the budget holds for each value of this column, or each day, week or month")
        .read(|call, text| set(&mut call.choices.per, text.to_string()))
        .write(|call| written(&call.choices.per))
        .only_if(
            |call| call.has(GOAL) && call.settings.goal.aim == Aim::MaxCount,
            "goes with --goal max-count=N",
        ),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ChoiceOutcome {
    model: usize,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ChoiceView {
    sentences: Vec<String>,
}

impl Analysis for ChoiceOutcome {
    type Output = ();
    type View = ChoiceView;
    type Job = ();

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let conditions = context.conditions();
        let applies = conditions.chosen_on.is_some() || conditions.period.is_some();
        scope.reported(context).filter(|_| applies).map(|model| Self { model }).collect()
    }

    fn compute(&self, _: &RowEvaluation, _: &[f64]) -> Value<()> {
        Ok(())
    }

    fn view(&self, (): &(), context: Context) -> ChoiceView {
        let sentences =
            context.choice(self.model).map(|choice| confirmation(context, self.model, choice.step));
        ChoiceView { sentences: sentences.unwrap_or_default() }
    }

    fn write(&self, _: Value<()>, context: Context, parts: &mut ReportParts) {
        let (model, choosing, has_point) =
            (context.model(self.model), context.choosing(self.model), context.has_point(self.model));
        if let Some(filter) = &context.conditions().chosen_on {
            let point = has_point.then(|| point_json(context, &choosing));
            parts.model(self.model)["chosen_on"] =
                json!({ "filter": filter, "rows": choosing.confusion.total(), "point": point });
        }
        if !context.follows_goal(self.model) || !has_point {
            return;
        }
        let section = Section::Point(self.model);
        for sentence in self.view(&(), context).sentences {
            parts.details.add(section, format!("  {sentence}"));
        }
        if let Some(found) = overrun(context, &model, model.threshold_value()) {
            let (Overrun { periods, length, share, exceeding, highest }, period) =
                (&found, &context.conditions().period);
            parts.results.add(section, found.result(model.alerts(), period.as_deref().unwrap_or("period")));
            parts.estimate(
                section,
                "Periods over the budget",
                &format!("{} of {}", count(*exceeding), count(*periods)),
            );
            parts.model(self.model)["budget"] = json!({
                "periods": periods, "exceeding": exceeding, "share_exceeding": exceeding / periods, "highest": highest,
                "length": length, "share": share,
            });
        }
    }
}
