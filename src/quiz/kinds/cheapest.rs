use super::prelude::*;

pub const KIND: Kind = Kind { id: "cheapest", title: "Choose a threshold by its cost", draw };

const THRESHOLDS: [f64; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];

fn draw(random: &mut Random) -> Option<QuizQuestion> {
    let mut rising = || {
        let mut count = 0;
        [0..3, 1..15, 2..30, 3..60, 5..90].map(|range| {
            count += random.random_range(range);
            count
        })
    };
    let (misses, mut alarms) = (rising(), rising());
    alarms.reverse();
    let high = random.random_range(2..=8);
    let (miss, alarm): (u32, u32) = if random.random() { (high, 1) } else { (1, high) };
    let cheapest = |miss: u32, alarm: u32| {
        let costs = [0, 1, 2, 3, 4].map(|at| miss * misses[at] + alarm * alarms[at]);
        let least = Vec::from_iter((0..5).filter(|&at| costs.iter().all(|&cost| costs[at] <= cost)));
        (least.len() == 1).then(|| least[0])
    };
    let [of_miss, of_alarm] = [miss, alarm].map(|cost| if cost == high { 1000 } else { 1 });
    let (right, fewest) = (cheapest(miss, alarm)?, cheapest(1, 1)?);
    if right == fewest {
        return None;
    }
    let causes = [
        (Some(right), "This threshold has the lowest total cost."),
        (Some(fewest), "This threshold has the fewest errors, but the two errors do not cost the same."),
        (cheapest(alarm, miss), "This threshold would be best with the two costs swapped."),
        (
            cheapest(of_miss, of_alarm),
            "This threshold has the fewest costly errors, but the cheap ones add up.",
        ),
    ];
    let choice = |at: usize| {
        let cause = causes.iter().find(|cause| cause.0 == Some(at));
        (
            paragraph(THRESHOLDS[at].to_string()),
            cause.map_or("Another threshold costs less.", |cause| cause.1),
        )
    };
    let choices = (right..right + 5).map(|at| choice(at % 5)).collect();
    let text = vec![
        QuizBlock::Table(vec![
            row("Threshold", THRESHOLDS),
            row("False negatives", misses),
            row("False positives", alarms),
        ]),
        paragraph(format!(
            "A false negative costs {miss}, and a false positive costs {alarm}. Which threshold has the lowest total cost?"
        )),
    ];
    let worked = [0, 1, 2, 3, 4].map(|at| {
        let (fn_, fp) = (misses[at], alarms[at]);
        format!(
            "At {}, the cost is {fn_} × {miss} + {fp} × {alarm} = {}.",
            THRESHOLDS[at],
            fn_ * miss + fp * alarm
        )
    });
    QuizQuestion::multiple_choice(random, text, choices, worked.join(" "))
}
