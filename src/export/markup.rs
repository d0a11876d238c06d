//! Each markup has one function that escapes text, and every cell, title and note passes through it.

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use crate::report::parts::PaperTable;
use crate::text::words::printable;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Markup {
    Html,
    Markdown,
    Latex,
}

impl Markup {
    pub fn document(self, tables: &[PaperTable], note: &str) -> String {
        Vec::from_iter(self.tables(tables).into_iter().chain([self.paragraph(note)])).join("\n\n")
    }

    pub fn tables(self, tables: &[PaperTable]) -> Vec<String> {
        let mut blocks = Vec::new();
        for PaperTable { title, rows } in tables {
            let rows =
                Vec::from_iter(rows.iter().map(|row| row.iter().map(|cell| self.escaped(cell)).collect()));
            blocks.extend(title.iter().map(|title| self.paragraph(title)));
            blocks.push(match self {
                Self::Html => html_table(&rows),
                Self::Markdown => markdown_table(&rows),
                Self::Latex => latex_table(&rows),
            });
        }
        blocks
    }

    pub fn paragraph(self, text: &str) -> String {
        match (self, self.escaped(text)) {
            (Self::Html, text) => format!("<p>{text}</p>"),
            (Self::Markdown, text) => text,
            (Self::Latex, text) => format!("\\medskip\\noindent{{\\footnotesize {text}\\par}}"),
        }
    }

    pub fn escaped(self, text: &str) -> String {
        let letters = Vec::from_iter(printable(text));
        let escaped = |(at, &c): (usize, &char)| match self {
            Self::Html if "&<>\"".contains(c) || !c.is_ascii() => format!("&#{};", u32::from(c)),
            Self::Markdown if "\\`*_[]<>|&~$!#".contains(c) => format!("\\{c}"),
            Self::Latex if c == '-' && is_minus(&letters, at) => "$-$".into(),
            Self::Latex if c == '-' && letters.get(at + 1) == Some(&'-') => "-{}".into(),
            Self::Latex => latex_letter(c),
            _ => c.into(),
        };
        letters.iter().enumerate().map(escaped).collect()
    }
}

/// The table is styled by attributes, because the page's Content-Security-Policy allows no inline style.
fn html_table(rows: &[Vec<String>]) -> String {
    let line = |(at, cells): (usize, &Vec<String>)| {
        let tag = if at == 0 { "th" } else { "td" };
        format!(
            "<tr>{}</tr>\n",
            String::from_iter(cells.iter().map(|cell| format!("<{tag} align=\"left\">{cell}</{tag}>")))
        )
    };
    let lines = String::from_iter(rows.iter().enumerate().map(line));
    format!(
        "<table border=\"1\" frame=\"hsides\" rules=\"rows\" cellpadding=\"4\" cellspacing=\"0\">\n{lines}</table>"
    )
}

fn markdown_table(rows: &[Vec<String>]) -> String {
    let mut lines = Vec::from_iter(rows.iter().map(|cells| format!("| {} |", cells.join(" | "))));
    lines.insert(1, format!("|{}", " --- |".repeat(rows[0].len())));
    lines.join("\n")
}

/// The columns share the width of the line, and the table needs no package.
fn latex_table(rows: &[Vec<String>]) -> String {
    let others = rows[0].len() - 1;
    let first = match others {
        1 => 0.5,
        2 => 0.36,
        _ => 1.25 / (others as f64 + 1.25),
    };
    let column = |share: f64| format!("p{{\\dimexpr{:.3}\\linewidth-2\\tabcolsep}}", share - 0.0005);
    let columns = column(first) + &column((1.0 - first) / others.max(1) as f64).repeat(others);
    let line = |cells: &Vec<String>| {
        // In narrow columns, an interval stands below its estimate.
        let opening = |at: usize| if at > 0 && others > 2 { "\\newline(" } else { " (" };
        Vec::from_iter(
            cells
                .iter()
                .enumerate()
                .map(|(at, cell)| format!("\\raggedright {}", cell.replacen(" (", opening(at), 1))),
        )
        .join(" & ")
            + " \\tabularnewline\n"
    };
    let (head, body) = (line(&rows[0]), String::from_iter(rows[1..].iter().map(line)));
    let size = if others < 3 { "small" } else { "footnotesize" };
    format!(
        "\\noindent{{\\{size}\\setlength{{\\tabcolsep}}{{2pt}}\\begin{{tabular}}{{{columns}}}\n\\hline\n{head}\\hline\n{body}\\hline\n\\end{{tabular}}}}"
    )
}

fn is_minus(letters: &[char], at: usize) -> bool {
    (at == 0 || " (".contains(letters[at - 1])) && letters.get(at + 1).is_some_and(char::is_ascii_digit)
}

/// Each entry is a character and the command that sets it in a formula.
const SYMBOLS: &str = "αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu µmu νnu ξxi πpi ρrho \
    ςvarsigma σsigma τtau υupsilon φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi \
    ΩOmega ≥geq ≤leq ≠neq ≈approx ±pm ×times ·cdot →rightarrow ←leftarrow ∞infty †dagger";
/// Each entry is a character and the command that sets it in text.
const LETTERS: &str = "ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ıi …dots £pounds \\textbackslash";
/// Each entry is a combining mark and the command of that accent.
const ACCENTS: &str = "\u{300}` \u{301}' \u{302}^ \u{303}~ \u{304}= \u{306}u \u{307}. \u{308}\" \u{30a}r \u{30b}H \u{30c}v \u{323}d \u{327}c";

fn command(list: &'static str, c: char) -> Option<&'static str> {
    list.split(' ').find_map(|entry| entry.strip_prefix(c))
}

fn accented(c: char) -> Option<String> {
    let mut parts = std::iter::once(c).nfd();
    let base = parts.next().filter(char::is_ascii_alphabetic)?;
    parts.try_fold(base.to_string(), |inner, mark| Some(format!("\\{}{{{inner}}}", command(ACCENTS, mark)?)))
}

fn latex_letter(c: char) -> String {
    let known = command(SYMBOLS, c)
        .map(|name| format!("$\\{name}$"))
        .or(command(LETTERS, c).map(|name| format!("\\{name}{{}}")));
    known.or_else(|| accented(c)).unwrap_or_else(|| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '<' | '>' | '|' => format!("${c}$"),
        '[' | ']' | '*' | '`' => format!("{{{c}}}"),
        '~' | '^' => format!("\\{c}{{}}"),
        '"' | '”' => "{''}".into(),
        '“' => "{``}".into(),
        '’' => "{'}".into(),
        '²' => "$^2$".into(),
        '³' => "$^3$".into(),
        '°' => "$^\\circ$".into(),
        '−' => "$-$".into(),
        '–' => "{--}".into(),
        '—' => "{---}".into(),
        ' '..='~' => c.into(),
        // pdflatex stops at any other character, so only XeTeX and LuaTeX get it as it is.
        _ => format!("\\ifdefined\\Umathchar {c}\\else[U+{:04X}]\\fi\\allowbreak{{}}", u32::from(c)),
    })
}
