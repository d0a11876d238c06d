use super::prelude::*;

pub const KIND: Kind = Kind { id: "cheapest", title: "Choose a threshold by its cost", draw };

const THRESHOLDS: [f64; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];

fn draw(random: &mut Random) -> Option<QuizQuestion> {
    let mut rising = || {
        let mut count = 0;
        [0..3, 2..9, 5..16, 12..40, 30..90].map(|range| {
            count += random.random_range(range);
            count
        })
    };
    let (misses, mut alarms) = (rising(), rising());
    alarms.reverse();
    let high = random.random_range(3..=12);
    let (miss, alarm): (u32, u32) = if random.random() { (high, 1) } else { (1, high) };
    let cheapest = |miss: u32, alarm: u32| {
        let costs = [0, 1, 2, 3, 4].map(|at| miss * misses[at] + alarm * alarms[at]);
        let least = Vec::from_iter((0..5).filter(|&at| costs.iter().all(|&cost| costs[at] <= cost)));
        (least.len() == 1).then(|| paragraph(THRESHOLDS[least[0]].to_string()))
    };
    let [of_miss, of_alarm] = [miss, alarm].map(|cost| if cost == high { 1000 } else { 1 });
    let choices = vec![
        (cheapest(miss, alarm)?, "This threshold has the lowest total cost."),
        (cheapest(1, 1)?, "This threshold has the fewest errors, but the two errors do not cost the same."),
        (cheapest(alarm, miss)?, "This threshold would be best with the two costs swapped."),
        (
            cheapest(of_miss, of_alarm)?,
            "This threshold has the fewest costly errors, but the cheap ones add up.",
        ),
    ];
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
