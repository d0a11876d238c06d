//! A budget for each period is met on average, so some periods still exceed it.

use crate::input::dates::PERIODS;
use crate::metrics::goal::Aim;
use crate::model::adjustments::Period;
use crate::model::context::{Context, ModelAtThreshold};
use crate::text::numbers::{count, percent, significant};

pub struct Overrun {
    pub periods: f64,
    /// A partial first or last period counts here as its fraction.
    pub length: f64,
    /// The reported rows have this share of the budget. Other parts in the same periods have the rest.
    pub share: f64,
    pub exceeding: f64,
    pub highest: f64,
}

/// `threshold` is `None` where no case is predicted positive.
pub fn overrun(context: Context, model: &ModelAtThreshold, threshold: Option<f64>) -> Option<Overrun> {
    let (goal, periods) = (context.settings.goal, &model.adjustments.periods);
    let alerts = |Period { sweep, .. }: &Period| {
        sweep.confusion(threshold.map_or(0, |value| sweep.step_at(value))).predicted_positives()
    };
    let highest = periods.iter().map(alerts).reduce(f64::max).filter(|_| goal.aim == Aim::MaxCount)?;
    let length: f64 = periods.iter().map(|period| period.length).sum();
    Some(Overrun {
        periods: periods.len() as f64,
        length,
        share: periods.iter().map(|period| period.share * period.length).sum::<f64>() / length,
        exceeding: periods.iter().filter(|period| alerts(period) > goal.bound * period.share + 1e-9).count()
            as f64,
        highest,
    })
}

impl Overrun {
    /// `period` is a noun such as "month".
    pub fn result(&self, alerts: f64, period: &str) -> String {
        let [periods, exceeding, highest, mean] =
            [self.periods, self.exceeding, self.highest, significant(alerts / self.length, 3)].map(count);
        let budget = match self.share < 1.0 - 1e-9 {
            true => format!("their share of the budget ({})", percent(self.share)),
            false => "the budget".into(),
        };
        let unit = if PERIODS.contains(&period) { period } else { "period" };
        format!(
            "The predicted positives numbered {mean} per {period} on average and {highest} at most, and exceeded {budget} in {exceeding} of {periods} {unit}s."
        )
    }

    pub fn sentence(&self) -> String {
        let [periods, exceeding, highest] = [self.periods, self.exceeding, self.highest].map(count);
        let length = count(significant(self.length, 3));
        let partial =
            if length == periods { String::new() } else { format!("The dates cover {length} periods. ") };
        let budget = match self.share < 1.0 - 1e-9 {
            true => format!(
                "These rows have {} of the budget, since they share their periods with others. That",
                percent(self.share)
            ),
            false => "The budget".into(),
        };
        let share = percent(self.exceeding / self.periods);
        format!(
            "{partial}{budget} is exceeded in {exceeding} of {periods} periods ({share}); the busiest has {highest}."
        )
    }
}
