//! Each fast path that sorts or evaluates rows must give the same result as the plain algorithm.

use proptest::prelude::*;
use rand::RngExt;

use super::given::*;
use crate::analyses::comparison::Mcnemar;
use crate::metrics::Metric;
use crate::model::rows::Order;
use crate::stats::collector::Collector;
use crate::stats::confusion::Confusion;
use crate::stats::packed_counts::PackedCounts;
use crate::stats::placements::Placements;
use crate::stats::plain_clusters;
use crate::stats::random::{Random, stream};
use crate::stats::ranked_rows::{in_step_order, steps_of_rows};
use crate::stats::sample::Sample;
use crate::stats::sweep::Sweep;
use crate::stats::units::Units;
use crate::stats::{delong, order, regions, roc};

/// The scores are uniform, normal, crowded near zero or one, tied, nearly equal, or any bit pattern.
const SHAPES: [fn(&mut Random) -> f64; 7] = [
    |random| random.random(),
    normal,
    |random| random.random::<f64>().powi(40),
    |random| 1.0 - random.random::<f64>().powi(12),
    |random| (normal(random) * 3.0).round(),
    |random| f64::from_bits(0.3f64.to_bits() + random.random_range(0..5000)),
    |random| f64::from_bits(random.random()),
];

#[check]
fn long_columns_are_sorted_and_each_row_finds_its_step() {
    for (seed, shape) in (0..).zip(SHAPES) {
        for length in [0, 1, 63, 64, 65, 1000, 60_000] {
            let mut random = stream(seed, length);
            let (classes, scores) =
                (0..length).map(|_| (random.random_range(0..2u16), shape(&mut random))).unzip();
            let rows = Rows { lower: length % 2 == 1, ..Rows::plain(classes, scores) };
            let keyed = |row: usize| (rows.classes[row] == 1, order::key_of(rows.scores[row], false));
            let mut wanted = Vec::from_iter((0..length as usize).map(keyed));
            wanted.sort();
            let grouped = |rows: std::ops::Range<usize>| {
                rows.map(keyed).map(|(is_second, key)| (key, is_second.into()))
            };
            let (keys, first, _) = order::sorted_in_groups(length as usize, grouped, false);
            assert!(keys.into_iter().enumerate().map(|(at, key)| (at >= first, key)).eq(wanted));

            // Weighted rows go through the plain sort.
            let (sweep, plain) =
                (rows.sweep(), Rows { weights: Some(vec![1.0; length as usize]), ..rows.clone() }.sweep());
            assert!(sweep.scores() == plain.scores() && sweep.tallies().eq(plain.tallies()));
            let steps =
                rows.scores.iter().map(|&score| if score.is_nan() { 0 } else { sweep.step_at(score) as u32 });
            assert!(steps.clone().eq(steps_of_rows(&rows.sample(), &sweep)));

            let (tagged, tags) = Sweep::with_order(&rows.sample());
            let mut wanted =
                Vec::from_iter(steps.zip(&rows.classes).zip(0..).filter(|((step, _), _)| *step > 0));
            wanted.sort();
            assert!(tagged == sweep && wanted.into_iter().map(|(_, row)| row).eq(tags));
        }
    }
}

#[check]
fn plain_clusters_give_the_moments_and_the_variance_of_the_collector() {
    for (seed, shape) in (0..).zip(SHAPES) {
        for (length, count) in [(0, 1), (7, 3), (300, 1), (300, 40), (9000, 700)] {
            let mut random = stream(seed, length);
            let score = |random: &mut Random| if random.random_bool(0.05) { f64::NAN } else { shape(random) };
            let (classes, scores) =
                (0..length).map(|_| (random.random_range(0..2u16), score(&mut random))).unzip();
            let rows = Rows { lower: seed % 2 == 1, ..Rows::plain(classes, scores) };
            let of_row = Vec::from_iter((0..length).map(|_| random.random_range(0..count)));
            let units =
                Units { clusters: Some((&of_row, count as usize)), repeats: 1.0, are_weighted: false };
            let sample = rows.sample();
            let (sweep, order) = Sweep::with_order(&sample);
            let tags = plain_clusters::tags(&sample, &of_row, &order);
            let auc = roc::auc(&sweep).unwrap_or(0.0);
            let mut collector = Collector::new(units, &sweep, auc, &sample);
            in_step_order(&sample, &sweep, &mut |block| collector.add(block));
            let both = [plain_clusters::collect(&sweep, &tags, units, auc), collector.finish()];
            let [fast, general] = both.map(|(moments, variance)| {
                let accuracy = |c: &Confusion| Some((c.tp + c.tn) / c.total());
                let effect = |step| moments.design_effect(&sweep, step, 0.95, accuracy, |c| Some(c.total()));
                let effects = Vec::from_iter((0..=sweep.last()).map(effect));
                serde_json::json!([
                    effects,
                    moments.fewest_clusters(),
                    variance.ok().map(|it| it.value.sqrt())
                ])
            });
            assert_like(&fast, &general, 1e-9);
        }
    }
}

#[check]
fn packed_counts_are_the_counts_that_were_added() {
    let added = prop_oneof![30 => [0..3u32, 0..3], 1 => [0..300u32, 0..300], 1 => [250..258u32, 0..1]];
    for_all(
        300,
        (prop::collection::vec(added, 0..300), 1..80usize, any::<[usize; 2]>()),
        |(added, chunk, ends)| {
            let running = |sums: &mut [u32; 2], [tp, fp]: [u32; 2]| {
                *sums = [sums[0] + tp, sums[1] + fp];
                Some(*sums)
            };
            let (counts, mut packed) =
                (Vec::from_iter(added.into_iter().scan([0; 2], running)), PackedCounts::default());
            counts.chunks(chunk).for_each(|chunk| packed.extend(chunk));
            assert!((0..packed.len()).map(|at| packed.get(at)).eq(counts.iter().copied()));
            let [a, b] = ends.map(|end| end % (counts.len() + 1));
            assert_eq!(packed.unpacked(a.min(b)..a.max(b)), counts[a.min(b)..a.max(b)]);
        },
    );
}

#[check]
fn all_metrics_at_once_are_the_metrics_one_by_one() {
    for_all(300, (any_rows(), any_params()), |(rows, params)| {
        let sweep = rows.sweep();
        for c in (0..=sweep.last()).map(|step| sweep.confusion(step)) {
            let each = Metric::ALL.iter().map(|metric| metric.of(&c, &params).ok());
            assert!(
                each.eq(Metric::all_of(&c, &params).map(|value| Some(value).filter(|value| !value.is_nan())))
            );
        }
    });
}

#[check]
fn one_sort_gives_the_placement_values_of_two() {
    for_all(200, any_rows(), |rows| {
        let sample = Sample { weights: None, ..rows.sample() };
        let ((mut sweep, order), wanted) = (Sweep::with_order(&sample), Sweep::new(&sample));
        assert_eq!(Placements::of_order(&sample, &mut sweep, order), Placements::new(&sample, &wanted));
        assert_eq!(sweep, wanted);
    });
}

#[check]
fn plain_pairs_are_compared_as_any_pair_is() {
    for seed in 0..30 {
        let [mut a, mut b] = [1, 2].map(|model| binormal(&mut stream(seed, model), [700, 9000], 0.8));
        let levels = [3.0, 50.0, 1e9][seed as usize % 3];
        a.scores
            .iter_mut()
            .chain(&mut b.scores)
            .for_each(|score| *score = (*score * levels).round() / levels);
        // Both models lack one row. In some rounds, the second lacks another.
        (a.scores[5], b.scores[5]) = (f64::NAN, f64::NAN);
        let has_gap = seed % 5 == 0;
        b.scores[if has_gap { 900 } else { 5 }] = f64::NAN;
        let rows = evaluate_rows(&csv(&a.classes, &[("a", &a.scores), ("b", &b.scores)]));
        let sweeps = [0, 1].map(|model| &rows.evaluation.sweeps[model]);
        let quick = delong::paired_quickly(rows.placements([0, 1]), None, sweeps[0].totals(), 0.95);
        assert_eq!(quick.is_none(), has_gap);
        if let Some(quick) = quick {
            let plain =
                delong::paired(&rows.ranked_pair([0, 1], Order::Any).unwrap(), sweeps, None, 0.95).unwrap();
            let quick = quick.unwrap();
            assert_eq!((quick.p, quick.interval), (plain.p, plain.interval));
        }

        let (steps, mut tables) = (sweeps.map(|sweep| sweep.last() / 3), [[0.0; 4]; 2]);
        let test: Mcnemar =
            serde_json::from_value(serde_json::json!({ "pair": [0, 1], "steps": steps, "level": 0.95 }))
                .unwrap();
        test.visit(&rows, |_, [a, b], [case, _]| {
            tables[usize::from(!case.positive)][2 * usize::from(!a) + usize::from(!b)] += 1.0
        })
        .unwrap();
        assert_eq!(rows.outcomes(0, steps[0]).tables(&rows.outcomes(1, steps[1])), tables);

        let [leaping, walking] =
            [regions::LEAP, usize::MAX].map(|leap| regions::regions(sweeps[0], sweeps[1], leap));
        assert_eq!(leaping, walking);
    }
}

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn threads_change_no_result_and_can_be_stopped() {
    use std::sync::Arc;

    use crate::stats::threads::{Budget, Stopped};

    let [a, b] = [1, 2].map(|model| binormal(&mut stream(1, model), [30_000, 110_000], 0.8));
    let text = csv(&a.classes, &[("a", &a.scores), ("b", &b.scores)]);
    let run = || report(&text, &[("bootstrap", "100")]);
    assert_eq!(Budget { threads: 5, must_stop: Arc::new(|| false) }.spend(run), run());
    let stopped = std::panic::catch_unwind(|| Budget { threads: 5, must_stop: Arc::new(|| true) }.spend(run));
    assert!(stopped.unwrap_err().is::<Stopped>());
}
