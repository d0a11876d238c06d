//! This analysis reports how a threshold that was chosen on other rows, or for a budget per period, turned out.

use super::point::point_json;
use super::prelude::*;
use crate::input::filter::Filter;
use crate::metrics::goal::Aim;
use crate::views::budget::overrun;
use crate::views::decision::confirmation;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ChoiceOutcome(usize);

impl Analysis for ChoiceOutcome {
    type Output = ();
    type View = ();
    type Job = ();

    const OPTIONS: &[CommandOption] = &[
        option(
            "choose-on",
            "COL=V",
            "meet the goal on these rows, or on file=NAME, and report on the others",
        )
        .read(|call, text| set(&mut call.choices.choose_on, Filter::parse(text).ok_or("like split=valid")?))
        .write(|call| Vec::from_iter(call.choices.choose_on.as_ref().map(Filter::typed)))
        .only_if(|call| call.settings.follows_goal() || !call.thresholds.is_empty(), "goes with --goal")
        .for_two_classes(),
        option(
            "per",
            "COL[:CUT]",
            "the budget holds for each value of this column, or each day, week or month",
        )
        .read(|call, text| set(&mut call.choices.per, text.to_string()))
        .write(|call| written(&call.choices.per))
        .only_if(
            |call| call.settings.follows_goal() && call.settings.goal.aim == Aim::MaxCount,
            "goes with --goal max-count=N",
        ),
    ];

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let conditions = context.conditions();
        scope
            .reported(context)
            .filter(|_| conditions.chosen_on.is_some() || conditions.period.is_some())
            .map(Self)
            .collect()
    }

    fn compute(&self, _: &RowEvaluation, _: &[f64]) -> Value<()> {
        Ok(())
    }

    fn view(&self, (): &(), _: Context) {}

    fn write(&self, _: Value<()>, context: Context, draft: &mut Draft) {
        let (model, choosing, has_point) =
            (context.model(self.0), context.choosing(self.0), context.has_point(self.0));
        if let Some(filter) = &context.conditions().chosen_on {
            let point = has_point.then(|| point_json(context, &choosing));
            draft.model(self.0)["chosen_on"] =
                json!({ "filter": filter, "rows": choosing.confusion.total(), "point": point });
        }
        if !context.follows_goal(self.0) || !has_point {
            return;
        }
        if let Some(it) = overrun(context, &model, model.threshold.value(model.sweep)) {
            draft.model(self.0)["budget"] = json!({
                "periods": it.periods, "exceeding": it.exceeding, "share_exceeding": it.exceeding / it.periods, "highest": it.highest,
            });
        }
        let sentences = context.choice(self.0).map(|choice| confirmation(context, self.0, choice.step));
        sentences.into_iter().flatten().for_each(|it| draft.results.add(Section::Point(self.0), it));
    }
}
