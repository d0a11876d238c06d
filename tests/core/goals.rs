//! These tests check the choice of a threshold against an exhaustive search.

use proptest::sample::select;

use super::given::*;
use crate::metrics::Metric;
use crate::metrics::goal::{Aim, Choice, Goal, Unmet};
use crate::metrics::params::MetricParams;
use crate::stats::confusion::{Cells, Confusion};
use crate::stats::random::stream;
use crate::stats::sweep::Sweep;

fn by_trying_all(sweep: &Sweep, Goal { aim, bound, .. }: Goal, params: &MetricParams) -> Option<Choice> {
    let tried = (0..=sweep.last()).filter_map(|step| {
        let (c, value) = (sweep.confusion(step), aim.metric().of(&sweep.confusion(step), params).ok()?);
        let (is_met, merit) = match aim {
            Aim::MinTpr => (value >= bound - 1e-13, [-c.fp, c.tp]),
            Aim::MinPrecision => (value >= bound - 1e-13, [c.tp, -c.fp]),
            Aim::MaxFpr | Aim::MaxFlagged => (value <= bound + 1e-13, [c.tp, -c.fp]),
            Aim::Cost => (true, [(-value * 1e10).round(), 0.0]),
            _ => (true, [(value * 1e10).round(), 0.0]),
        };
        is_met.then_some((step, merit))
    });
    let tried: Vec<_> = tried.collect();
    let best =
        tried.iter().map(|trial| trial.1).reduce(|best, other| if other > best { other } else { best })?;
    let mut steps = tried.iter().filter(|trial| trial.1 == best).map(|trial| trial.0);
    Some(Choice { step: steps.next()?, is_tie: steps.next().is_some() })
}

#[check]
fn every_goal_finds_what_trying_all_thresholds_does() {
    use Aim::*;
    let aims =
        select(vec![Youden, F1, Accuracy, WeightedAccuracy, Cost, MinTpr, MaxFpr, MinPrecision, MaxFlagged]);
    for_all(6000, (any_rows(), aims, 0..=10u8, any_params()), |(rows, aim, tenths, params)| {
        let (sweep, goal) = (rows.sweep(), Goal { aim, bound: f64::from(tenths) / 10.0, assure: None });
        if sweep.both_classes().is_ok() {
            assert_eq!(goal.choose(&sweep, &params, Ok(())).ok(), by_trying_all(&sweep, goal, &params));
        }
    });
}

#[check]
fn an_assumed_prevalence_gives_the_metrics_of_such_a_population() {
    let params = MetricParams { costs: Cells::new(-1.0, 5.0, 2.0, 0.0), ..MetricParams::default() };
    let (sample, population) =
        (Confusion::new(80.0, 20.0, 10.0, 90.0), Confusion::new(8.0, 2.0, 99.0, 891.0));
    use Metric::*;
    for metric in [Tpr, Fpr, Precision, Npv, Accuracy, F1, FBeta, Mcc, WeightedAccuracy, Cost, Flagged] {
        let assumed = metric.of(&sample, &MetricParams { prevalence: Some(0.01), ..params });
        assert_close(assumed.unwrap(), metric.of(&population, &params).unwrap());
    }
    assert_close(Cost.of(&population, &params).unwrap(), (-8.0 + 10.0 + 198.0) / 1000.0);
}

#[check]
fn ninety_percent_recall_with_confidence_takes_29_positives() {
    let goal = Goal { aim: Aim::MinTpr, bound: 0.9, assure: Some(0.95) };
    let choose = |positives: usize, independence: crate::stats::Value<()>| {
        let sweep = binormal(&mut stream(1, 0), [positives, 40], 0.9).sweep();
        goal.choose(&sweep, &MetricParams::default(), independence).map(|choice| sweep.tp_fp(choice.step).0)
    };
    assert_eq!(choose(28, Ok(())), Err(Unmet::TooFew { rows: 28.0, needed: 29.0 }));
    // Wilks's sample sizes for the lowest, second and third order statistic are 29, 46 and 61.
    assert_eq!(
        [29, 45, 46, 60, 61].map(|rows| choose(rows, Ok(())).unwrap()),
        [29.0, 45.0, 45.0, 59.0, 59.0]
    );
    assert!(matches!(choose(100, Err(crate::stats::interval::WEIGHTED)), Err(Unmet::Undefined(_))));
}

#[check]
fn a_goal_out_of_reach_gives_a_warning_and_no_point() {
    let got = report("label,score\n0,0.9\n1,0.8\n0,0.7\n1,0.1\n", &[("goal", "min-precision=0.6")]);
    assert!(got["models"][0]["point"].is_null());
    assert!(got["warnings"].as_array().unwrap().iter().any(|warning| warning["code"] == "goal_unmet"));
}
