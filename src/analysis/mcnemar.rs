//! McNemar's exact test.

/// The chance of a split at least this uneven, either way, if each change were the toss of a fair coin.
pub fn p_value(fixed: usize, broken: usize) -> f64 {
    /// The sum of binomial coefficients is scaled down by this power of two, which loses no digit, before it overflows.
    const STEP: i32 = 512;
    let changes = fixed + broken;
    let (mut coefficient, mut sum, mut exponent) = (1.0_f64, 1.0_f64, 1.0 - changes as f64);
    for taken in 0..fixed.min(broken) {
        coefficient = coefficient * (changes - taken) as f64 / (taken + 1) as f64;
        sum += coefficient;
        if sum > 2_f64.powi(STEP) {
            coefficient /= 2_f64.powi(STEP);
            sum /= 2_f64.powi(STEP);
            exponent += f64::from(STEP);
        }
    }
    // In two halves, since the power alone can underflow where the product does not.
    let half = (exponent / 2.0).floor();
    (sum * half.exp2() * (exponent - half).exp2()).min(1.0)
}

/// "p = 0.5", "p = 0.031", "p < 0.001".
pub fn shown(p: f64) -> String {
    if p < 0.001 {
        return "p < 0.001".to_owned();
    }
    // Rounding up to 0.05 would contradict a sentence that calls the change significant.
    let digits = format!("{:.3}", if p < 0.05 { p.min(0.049) } else { p });
    format!("p = {}", digits.trim_end_matches('0').trim_end_matches('.'))
}
