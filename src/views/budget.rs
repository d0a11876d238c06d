//! A budget for each period is met on average, so some periods still exceed it.

use crate::metrics::goal::Aim;
use crate::model::context::{Context, ModelAtThreshold};
use crate::text::numbers::{count, percent};

pub struct Overrun {
    pub periods: f64,
    pub exceeding: f64,
    pub highest: f64,
}

/// `threshold` is `None` where no case is predicted positive.
pub fn overrun(context: Context, model: &ModelAtThreshold, threshold: Option<f64>) -> Option<Overrun> {
    let (goal, periods) = (context.settings.goal, &model.adjustments.periods);
    let alerts = periods.iter().map(|sweep| {
        sweep.confusion(threshold.map_or(0, |value| sweep.step_at(value))).predicted_positives()
    });
    let alerts = Vec::from_iter(alerts.filter(|_| goal.aim == Aim::MaxCount));
    let exceeding = alerts.iter().filter(|&&count| count > goal.bound).count() as f64;
    Some(Overrun { periods: periods.len() as f64, exceeding, highest: alerts.into_iter().reduce(f64::max)? })
}

impl Overrun {
    pub fn sentence(&self) -> String {
        let [periods, exceeding, highest] = [self.periods, self.exceeding, self.highest].map(count);
        format!(
            "The budget is exceeded in {exceeding} of {periods} periods ({}); the busiest has {highest}.",
            percent(self.exceeding / self.periods)
        )
    }
}
