//! A paragraph lists the sources that its Methods cite.

/// Each entry has the words that cite a source, and the source.
const SOURCES: [(&str, &str); 12] = [
    ("Clopper and Pearson 1934", "Clopper CJ, Pearson ES. Biometrika 1934;26:404-413."),
    ("DeLong et al. 1988", "DeLong ER, DeLong DM, Clarke-Pearson DL. Biometrics 1988;44:837-845."),
    ("Holm 1979", "Holm S. Scand J Stat 1979;6:65-70."),
    ("McClish", "McClish DK. Med Decis Making 1989;9:190-195."),
    ("Newcombe 1998a", "Newcombe RG. Stat Med 1998a;17:873-890."),
    ("Newcombe 1998b", "Newcombe RG. Stat Med 1998b;17:2635-2650."),
    ("Newcombe 2006", "Newcombe RG. Stat Med 2006;25:559-573."),
    ("Obuchowski 1997", "Obuchowski NA. Biometrics 1997;53:567-578."),
    ("Van Calster et al. 2019", "Van Calster B, McLernon DJ, van Smeden M, et al. BMC Med 2019;17:230."),
    ("Vickers and Elkin 2006", "Vickers AJ, Elkin EB. Med Decis Making 2006;26:565-574."),
    ("Wilson 1927", "Wilson EB. J Am Stat Assoc 1927;22:209-212."),
    ("Youden's", "Youden WJ. Cancer 1950;3:32-35."),
];

/// Adds the list of sources to a text.
pub fn with_references(text: String) -> String {
    let cited = Vec::from_iter(SOURCES.iter().filter(|it| text.contains(it.0)).map(|it| it.1));
    if cited.is_empty() { text } else { format!("{text}\n\nReferences.\n{}", cited.join("\n")) }
}
