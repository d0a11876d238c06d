//! Fisher's exact test compares two proportions.

use super::interval::boundary;

/// Returns the two-sided p-value, which sums the tables that are no more likely than the observed one. Each sample
/// is given as a part and a whole, in whole numbers.
pub fn p_value((part, whole): (f64, f64), (other_part, other_whole): (f64, f64)) -> f64 {
    let parts = part + other_part;
    let (least, most) = ((parts - other_whole).max(0.0), parts.min(whole));
    let log_choose =
        |n: f64, k: f64| libm::lgamma(n + 1.0) - libm::lgamma(k + 1.0) - libm::lgamma(n - k + 1.0);
    let log_mass = |own: f64| {
        log_choose(whole, own) + log_choose(other_whole, parts - own) - log_choose(whole + other_whole, parts)
    };
    let mode = ((parts + 1.0) * (whole + 1.0) / (whole + other_whole + 2.0)).floor().clamp(least, most);
    let is_unlikely = |own: f64| log_mass(own) <= log_mass(part) + 1e-7;
    if is_unlikely(mode) {
        return 1.0;
    }
    let tail = |end: f64| {
        let mut own = boundary(end, mode, |own| is_unlikely(own.round())).round();
        let (mut term, mut sum) = (if is_unlikely(end) { log_mass(own).exp() } else { 0.0 }, 0.0);
        while term > sum * 1e-15 {
            sum += term;
            let [gained, lost] = [(whole - own, parts - own), (own, other_whole - parts + own)];
            let (from, to) = if end > mode { (gained, lost) } else { (lost, gained) };
            term *= from.0 * from.1 / ((to.0 + 1.0) * (to.1 + 1.0));
            own += (end - mode).signum();
        }
        sum
    };
    (tail(least) + tail(most)).min(1.0)
}
