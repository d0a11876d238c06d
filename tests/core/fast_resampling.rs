//! Each fast path of resampling must give the same result as the plain algorithm.

use super::given::*;
use crate::stats::interval::Spread;
use crate::stats::random::{each_of, stream};
use crate::stats::split::{SplitPlan, Splitter};
use crate::stats::{bootstrap, roc};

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
