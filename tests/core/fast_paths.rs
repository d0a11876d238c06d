//! Each fast path must give the same result as the plain algorithm.

use proptest::prelude::*;
use proptest::sample::select;
use rand::RngExt;

use super::given::*;
use super::text_files::spelled;
use crate::analyses::comparison::Mcnemar;
use crate::input::cell::DecimalMark;
use crate::input::column::Column;
use crate::input::parse::delimited::Delimited;
use crate::input::parse::indices::indices_of;
use crate::metrics::Metric;
use crate::model::rows::Order;
use crate::stats::collector::Collector;
use crate::stats::confusion::Confusion;
use crate::stats::interval::Spread;
use crate::stats::packed_counts::PackedCounts;
use crate::stats::placements::Placements;
use crate::stats::plain_clusters;
use crate::stats::random::{Random, each_of, stream};
use crate::stats::ranked_rows::{in_step_order, steps_of_rows};
use crate::stats::sample::Sample;
use crate::stats::split::{SplitPlan, Splitter};
use crate::stats::sweep::Sweep;
use crate::stats::units::Units;
use crate::stats::{bootstrap, delong, order, regions, roc};
use crate::text::numbers;

#[check]
fn plain_rows_are_read_as_the_full_rules_read_them() {
    let odd = select(vec![
        "",
        " ",
        "NA",
        "nan",
        "inf",
        "-",
        "--",
        "1.",
        ".5",
        "+1",
        "01",
        "1e3",
        "1e",
        "0.50",
        "-0.0",
        " 0.5",
        "0.5 ",
        "0,5",
        "5%",
        "1.234",
        "#",
        "#x",
        "\"",
        "\"\"",
        "\"a\"",
        "\"a,b\"",
        "\"0.5\"",
        "\"a\"\"b\"",
        "\"a\\\"",
        "\"a\\\"\"",
        "\"a long note, with \"\"quotes\"\" in it\"",
        "a note that is longer than two blocks of bytes",
        "a\"b",
        "\"a\nb\"",
        "\" a\"",
        "é",
        "e\u{301}",
        "\"Köln\"",
        "\u{a0}",
        "0.5\u{a0}",
        "\u{feff}0.5",
        "\ny,s,t\n",
        "\n\u{feff}y,s,t\n",
        "y",
        "\"y\"",
        "s",
        "t",
        ",",
        ";",
        "\t",
        "\n",
        "\r",
        "[0.1 0.9]",
        "'a'",
        ":-:",
        "a\\",
        "a!b#c d",
        "\x7f",
        "a\x0c",
        "12.5",
        "-123456789012345678",
        "1.2.3",
        ".",
        "1-2",
        // The search for stops takes 64 bytes at a time.
        "a_cell_of_sixty_three_bytes_is_the_longest_whose_end_is_seen___",
        "a_cell_of_sixty_four_bytes_ends_just_where_the_search_has_ended_",
        "a_cell_of_sixty_five_bytes_goes_on_after_the_search_has_ended____",
    ]);
    let usual = prop_oneof![
        (-2.0..2.0f64).prop_map(|number| number.to_string()),
        (0..3u8).prop_map(|number| number.to_string())
    ];
    let cell = prop_oneof![5 => usual, 1 => odd.prop_map(String::from)];
    let rows = prop::collection::vec(prop::collection::vec(cell, 3), 1..25);
    let dialect = (select(vec![",", ";", "\t", "|"]), select(vec!["\n", "\r\n", "\r"]));
    let unread = prop_oneof![Just([false; 3]), any::<[bool; 3]>()];
    for_all(
        3000,
        (rows, dialect, any::<[bool; 2]>(), unread),
        |(rows, (delimiter, line_end), [is_late, has_words], unread)| {
            // With 300 leading rows, a column is already stored as numbers or as texts when the odd cells arrive.
            let last = if has_words { "w" } else { ".5" };
            let first =
                (0..if is_late { 300 } else { 3 }).map(|row| format!("{},0.{row}1,{row}{last}\n", row % 2));
            let head = format!("y,s,t\n{}", first.collect::<String>())
                .replace(',', delimiter)
                .replace('\n', line_end);
            let text = rows.iter().fold(head.clone(), |text, row| text + &row.join(delimiter) + line_end);
            let [fast, full] = [true, false].map(|is_fast| {
                let mut reader = Delimited::new("t", head.as_bytes(), true).unwrap();
                assert!(reader.plain_rows.is_some());
                for (column, _) in
                    reader.table.columns.iter_mut().zip(unread).filter(|(_, is_unread)| *is_unread)
                {
                    column.leave_unread(0);
                }
                reader.skip_unread();
                reader.plain_rows.take_if(|_| !is_fast);
                reader.read(text.as_bytes(), true).ok()?;
                let table = reader.table.finish().ok()?;
                let numbers = table
                    .columns
                    .iter()
                    .map(|column| format!("{:?}", column.numbers(DecimalMark::Point).values));
                let lines = Vec::from_iter((0..table.rows).map(|row| table.line(row)));
                Some((
                    spelled(&table),
                    Vec::from_iter(numbers),
                    lines,
                    table.ragged_count,
                    table.comment_count,
                ))
            });
            assert_eq!(fast, full);
        },
    );
}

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
fn a_resample_counted_into_merged_ranks_has_the_curve_of_its_rows_sorted_afresh() {
    for seed in 0..40 {
        let mut rows = binormal(&mut stream(seed, 0), [30, 50], 0.8);
        rows.scores.iter_mut().for_each(|score| *score = (*score * 20.0).round() / 20.0);
        let mut ranked = evaluate_rows(&csv(&rows.classes, &[("score", &rows.scores)])).ranked(0);
        let copies = Splitter::new(&ranked.population, SplitPlan::default()).resample(&mut stream(seed, 1));
        // The ranked rows are in the order of their scores within each class.
        [0..30, 30..80].into_iter().for_each(|class| rows.scores[class].sort_by(|a, b| b.total_cmp(a)));
        let wanted = Rows { weights: Some(copies), ..rows }.expanded().sweep();
        ranked.models[0].merge_runs(true);
        let got = &bootstrap::resample(&ranked, &mut stream(seed, 1))[0];
        assert_eq!((got.totals(), roc::auc(got)), ((30.0, 50.0), roc::auc(&wanted)));
        for fpr in (0..100).map(|at| f64::from(at) / 100.0) {
            assert_close(roc::tpr_at(got, fpr), roc::tpr_at(&wanted, fpr));
        }
    }
}

#[check]
fn sorted_rows_give_the_same_resample_by_running_totals_as_by_counts() {
    for seed in 0..40 {
        let mut rows = binormal(&mut stream(seed, 0), [3 + seed as usize, 90 - seed as usize], 0.8);
        rows.scores.iter_mut().for_each(|score| *score = (*score * 8.0).round());
        let mut ranked = evaluate_rows(&csv(&rows.classes, &[("score", &rows.scores)])).ranked(0);
        let by_totals = bootstrap::resample(&ranked, &mut stream(seed, 1));
        assert!(std::mem::take(&mut ranked.is_sorted));
        assert_eq!(by_totals, bootstrap::resample(&ranked, &mut stream(seed, 1)));
    }
}

#[check]
fn draws_by_blocks_are_as_even_and_as_varied_as_plain_ones() {
    const LENGTH: usize = 10_000;
    let (mut totals, mut in_first_block, mut missed) = (vec![0.0; LENGTH], Vec::new(), 0);
    for index in 0..400 {
        let mut copies = vec![0.0; LENGTH];
        each_of(&mut stream(3, index), LENGTH, |at| copies[at] += 1.0);
        assert_eq!(copies.iter().sum::<f64>(), LENGTH as f64);
        in_first_block.push(copies[..4096].iter().sum());
        missed += copies.iter().filter(|&&copies| copies == 0.0).count();
        totals.iter_mut().zip(copies).for_each(|(total, copies)| *total += copies);
    }
    // Each statistic must lie within four standard errors of its value under the multinomial distribution.
    let chi_square: f64 = totals.iter().map(|total: &f64| (total - 400.0).powi(2) / 400.0).sum();
    assert!((chi_square - 9999.0).abs() < 570.0, "{chi_square}");
    assert!((Spread::new(in_first_block.into_iter()).deviation().unwrap() - 49.2).abs() < 7.0);
    assert!((missed as f64 / 4e6 - 0.36786).abs() < 0.0007);
}

#[check]
fn condensed_rows_keep_their_curve() {
    let rows = binormal(&mut stream(3, 0), [8, 3000], 0.9);
    let mut ranked = evaluate_rows(&csv(&rows.classes, &[("score", &rows.scores)])).ranked(0);
    ranked.models[0].merge_runs(false);
    let before = ranked.whole_sweep(0);
    ranked.condense();
    assert!(ranked.population.rows <= 17);
    assert_eq!((roc::auc(&before), before), (roc::auc(&rows.sweep()), ranked.whole_sweep(0)));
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
fn a_sweep_gives_the_ranked_rows_that_a_sort_gives() {
    for seed in 0..20 {
        let mut rows = binormal(&mut stream(seed, 0), [3 + 9 * seed as usize, 150], 0.8);
        rows.scores.iter_mut().for_each(|score| *score = (*score * f64::from(seed * seed)).round());
        // Counts of 1 send the rows through the sort.
        let columns = [("score", &rows.scores[..]), ("count", &vec![1.0; rows.scores.len()])];
        let [plain, sorted] =
            [1, 2].map(|used| evaluate_rows(&csv(&rows.classes, &columns[..used])).ranked(0));
        assert!(plain.population.counts.is_none() && sorted.population.counts.is_some());
        assert_eq!(plain.models[0].slots, sorted.models[0].slots);
        assert_eq!(plain.whole_sweep(0), sorted.whole_sweep(0));
    }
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
fn numbers_with_few_values_are_stored_as_one_by_one() {
    for levels in [3.0, 200.0, 300.0] {
        let mut random = stream(1, 0);
        let numbers =
            Vec::from_iter((0..5000).map(|_| (random.random::<f64>() * levels).floor() / 8.0 - 1.0));
        let [mut quick, mut plain] = [0; 2].map(|_| Column::new(String::new(), false));
        let taken = quick.extend_few(&numbers);
        numbers[..taken].iter().for_each(|&number| plain.push_value(number));
        assert_eq!(taken == numbers.len(), levels < 256.0);
        assert!(quick.texts().eq(plain.texts()));
    }
    for whole in [-0.0, 7.0, -12345.0, 999_999_999_999_999.0, 1e15] {
        assert_eq!(numbers::plain(whole), (whole + 0.0).to_string());
    }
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

#[check]
fn runs_of_indices_are_read_as_they_were_written_bit_by_bit() {
    // This is the example in Parquet's specification of its encodings.
    assert_eq!(indices_of(&[3, 0b1000_1000, 0b1100_0110, 0b1111_1010], 3, 8), Some(Vec::from_iter(0..8)));
    let runs = prop::collection::vec((any::<bool>(), 1..80usize, any::<u32>()), 1..6);
    for_all(300, (runs, 1..=32usize, 0..8usize), |(runs, width, unused)| {
        let (mut bytes, mut wanted) = (Vec::new(), Vec::new());
        for (is_packed, groups, seed) in runs {
            let mut random = stream(seed, 0);
            let mut draw = |_| random.random_range(0..1u64 << width) as u32;
            let header = if is_packed { 2 * groups + 1 } else { 16 * groups };
            bytes.extend(if header < 128 {
                vec![header as u8]
            } else {
                vec![header as u8 | 128, (header >> 7) as u8]
            });
            let values =
                if is_packed { Vec::from_iter((0..8 * groups).map(draw)) } else { vec![draw(0); 8 * groups] };
            let written = if is_packed { &values } else { &values[..1] };
            let bits = Vec::from_iter(
                written.iter().flat_map(|value| (0..width).map(move |bit| (value >> bit) as u8 % 2)),
            );
            bytes.extend(bits.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit)));
            wanted.extend(values);
        }
        assert_eq!(indices_of(&bytes, width, wanted.len() + 1), None);
        assert_eq!(indices_of(&bytes[..bytes.len() - 1], width, wanted.len()), None);
        wanted.truncate(wanted.len() - unused);
        assert_eq!(indices_of(&bytes, width, wanted.len()), Some(wanted));
    });
    assert_eq!(indices_of(&[], 0, 2), Some(vec![0, 0]));
    assert_eq!(indices_of(&[2, 0, 0, 0, 0, 0], 33, 1), None);
}
