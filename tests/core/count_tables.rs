//! A resample of a count table must vary as a resample of its rows does.

use super::given::*;
use crate::analyses::Question;
use crate::analyses::analysis::Scope;
use crate::analyses::results::{Answer, results_of};
use crate::analyses::validation::Validation;
use crate::metrics::Metric;
use crate::model::context::{Context, FprGrid};
use crate::model::rows::{Order, RowEvaluation};
use crate::model::settings::Settings;
use crate::resample::count_table::CountTableJob;
use crate::resample::curves::{BandSettings, CurvesJob, VALUES_PER_DIFFERENCE};
use crate::resample::job::ResampleJob;
use crate::stats::band::{ClassSizes, half_widths};
use crate::stats::random::stream;

/// Both models have an AUC of 0.8. `shape` may round or cut their scores.
fn pair(
    seed: u32,
    [positives, rows]: [usize; 2],
    correlation: f64,
    shape: [fn(f64) -> f64; 2],
) -> RowEvaluation {
    let (mut random, labels) =
        (stream(seed, 0), Vec::from_iter((0..rows).map(|row| u8::from(row < positives))));
    let shared = Vec::from_iter(labels.iter().map(|_| correlation.sqrt() * normal(&mut random)));
    let [a, b] = shape.map(|shape| {
        let score = |(&label, shared)| {
            shape(
                separation(0.8) * f64::from(label)
                    + shared
                    + (1.0 - correlation).sqrt() * normal(&mut random),
            )
        };
        Vec::from_iter(labels.iter().zip(&shared).map(score))
    });
    evaluate_rows(&csv(&labels, &[("score_a", &a), ("score_b", &b)]))
}

const AS_IS: fn(f64) -> f64 = |score| score;
const WHOLE_CURVE: FprGrid = FprGrid { range: [0.0, 1.0], log: false };

fn settings(grid: FprGrid, resamples: u32) -> BandSettings {
    BandSettings { grid, zoom: [0.0, 1.0], level: 0.95, resamples, seed: 1 }
}

/// Returns the difference and the band's half-width at each FPR.
fn band(job: &dyn ResampleJob, grid: FprGrid) -> Vec<(f64, f64)> {
    let values = job.run(0..job.replicates());
    let gaps = Vec::from_iter(values.chunks(VALUES_PER_DIFFERENCE).map(|values| &values[2..]));
    let sizes = ClassSizes { positives: values[0], negatives: values[1] };
    let halves = half_widths(&grid.points(), gaps[0], &gaps[1..], sizes, 0.95);
    gaps[0].iter().zip(halves).filter_map(|(&gap, half)| Some((gap, half?))).collect()
}

/// Returns the lowest, the mean and the highest ratio of the table's half-width to that of the rows.
fn width_ratios(rows: &RowEvaluation, grid: FprGrid) -> [f64; 3] {
    let settings = settings(grid, 2000);
    let of_table = band(&CountTableJob::new(rows, [0, 1], settings).unwrap(), grid);
    let of_rows = band(&CurvesJob::new(rows, &[0, 1], settings).unwrap(), grid);
    assert_eq!(of_table.len(), of_rows.len());
    of_table.iter().zip(&of_rows).for_each(|(table, rows)| assert_close(table.0, rows.0));
    let mut ratios = Vec::from_iter(of_table.iter().zip(&of_rows).map(|(table, rows)| table.1 / rows.1));
    ratios.sort_by(f64::total_cmp);
    [ratios[0], ratios.iter().sum::<f64>() / ratios.len() as f64, ratios[ratios.len() - 1]]
}

#[check]
#[cfg_attr(target_arch = "wasm32", ignore = "slow, and a seed gives the same draws natively")]
fn the_band_from_a_count_table_is_that_from_the_rows() {
    let [coarse, floored]: [fn(f64) -> f64; 2] = [|score| (3.0 * score).round(), |score| score.max(0.0)];
    for (positives, shape, grid) in [
        (10_000, [AS_IS; 2], WHOLE_CURVE),
        (10_000, [coarse, floored], WHOLE_CURVE),
        (1_000, [AS_IS; 2], FprGrid { range: [0.0, 0.5], log: false }),
    ] {
        let [low, mean, high] = width_ratios(&pair(1, [positives, 40_000], 0.5, shape), grid);
        assert!(low > 0.88 && (0.96..1.07).contains(&mean) && high < 1.2, "{low} {mean} {high}");
    }
}

#[check]
#[ignore = "long"]
fn the_band_from_a_count_table_keeps_its_level() {
    let log = FprGrid { range: [1e-4, 1.0], log: true };
    for (positives, correlation, grid) in [
        (150_000, 0.5, WHOLE_CURVE),
        (150_000, 0.99, WHOLE_CURVE),
        (1_000, 0.5, WHOLE_CURVE),
        (150_000, 0.5, log),
    ] {
        let ratios = width_ratios(&pair(1, [positives, 500_000], correlation, [AS_IS; 2]), grid);
        println!("Widths for {positives} positives, correlation {correlation}, {grid:?}: {ratios:.3?}");
        assert!((0.96..1.07).contains(&ratios[1]));
    }
    let claims = (0..400).filter(|&seed| {
        let job = CountTableJob::new(
            &pair(seed, [12_000, 40_000], 0.5, [AS_IS; 2]),
            [0, 1],
            settings(WHOLE_CURVE, 200),
        );
        band(&job.unwrap(), WHOLE_CURVE).iter().any(|(gap, half)| gap.abs() > *half)
    });
    let percent = claims.count() as f64 / 4.0;
    println!("A model is called better in {percent}% of the samples");
    assert!(percent < 7.5);
}

#[check]
fn only_many_rows_and_models_that_differ_get_a_count_table() {
    let has_table = |rows, correlation| {
        let rows = pair(1, [5_000, rows], correlation, [AS_IS; 2]);
        CountTableJob::new(&rows, [0, 1], settings(WHOLE_CURVE, 10)).is_some()
    };
    assert_eq!(
        [has_table(21_000, 0.5), has_table(19_000, 0.5), has_table(21_000, 0.999)],
        [true, false, false]
    );
}

#[check]
fn a_condensed_pair_keeps_its_joint_counts() {
    let mut ranked =
        pair(2, [5_000, 21_000], 0.5, [f64::round; 2]).ranked_pair([0, 1], Order::Canonical).unwrap();
    let table = |ranked: &crate::stats::ranked_rows::RankedRows| {
        let mut table = std::collections::BTreeMap::new();
        for row in 0..ranked.population.rows {
            let cell =
                (row < ranked.population.positive_rows, [0, 1].map(|model| ranked.models[model].slots[row]));
            *table.entry(cell).or_insert(0.0) += ranked.count(row);
        }
        table
    };
    let before = table(&ranked);
    ranked.condense();
    assert_eq!((ranked.population.rows, table(&ranked)), (before.len(), before));
}

#[check]
fn a_fixed_threshold_is_validated_from_its_four_counts() {
    let rows = pair(3, [8_000, 24_000], 0.5, [AS_IS; 2]);
    let settings = Settings::starting(&rows.evaluation);
    let settings = crate::model::linked_thresholds::with_threshold(&rows.evaluation, settings, 0.5);
    let questions =
        Question::all(Context { evaluation: &rows.evaluation, settings: &settings }, Scope::Screen);
    let question =
        questions.into_iter().find(|question| matches!(question, Question::Validation(_))).unwrap();
    assert_eq!(question.analysis().encoded_job(&rows).unwrap().unwrap().effort, 5 * 4);
    let answers = [Answer::new(question, &rows, None)];
    let (_, result) = results_of::<Validation>(&answers).next().unwrap();
    for (measure, cases) in result.measures.iter().zip([8_000.0, 16_000.0]) {
        assert!([Metric::Tpr, Metric::Fpr].contains(&measure.metric));
        // The rows that are out of the bag are a share 1/e of their class, drawn without replacement.
        let (rate, [low, high]) = (measure.apparent.unwrap(), measure.central.unwrap());
        let error = (rate * (1.0 - rate) * (std::f64::consts::E - 1.0) / cases).sqrt();
        assert!((measure.held_out.unwrap() - rate).abs() < 0.1 * error);
        assert!(((high - low) / (2.0 * 1.96 * error) - 1.0).abs() < 0.07, "{low} {high} {error}");
    }
}

#[check]
fn a_fixed_threshold_has_each_fold_s_own_rate() {
    let text = "label,score,fold\n1,0.9,1\n1,0.2,1\n0,0.1,1\n1,0.8,2\n0,0.7,2\n0,0.6,2\n1,0.1,3\n1,0.3,3\n1,0.4,3\n1,0.6,3\n0,0.2,3\n";
    let got = report(text, &[("threshold", "0.5"), ("validate", "kfold")]);
    let wanted =
        serde_json::json!({ "splits": 3, "held_out": { "tpr": (0.5 + 1.0 + 0.25) / 3.0, "fpr": 1.0 / 3.0 } });
    assert_like(&got["models"][0]["validation"], &wanted, 1e-12);
}
