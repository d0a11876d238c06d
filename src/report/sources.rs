//! These are the sources of the methods that every paragraph may use. An analysis has its own.

pub struct Source {
    pub citation: &'static str,
    pub reference: &'static str,
}

pub const CLOPPER_PEARSON: Source = Source {
    citation: "Clopper and Pearson 1934",
    reference: "Clopper CJ, Pearson ES. Biometrika 1934;26:404-413.",
};
pub const DELONG: Source = Source {
    citation: "DeLong et al. 1988",
    reference: "DeLong ER, DeLong DM, Clarke-Pearson DL. Biometrics 1988;44:837-845.",
};
pub const NEWCOMBE_AUC: Source =
    Source { citation: "Newcombe 2006", reference: "Newcombe RG. Stat Med 2006;25:559-573." };
pub const OBUCHOWSKI: Source =
    Source { citation: "Obuchowski 1997", reference: "Obuchowski NA. Biometrics 1997;53:567-578." };
pub const WILSON: Source =
    Source { citation: "Wilson 1927", reference: "Wilson EB. J Am Stat Assoc 1927;22:209-212." };
pub const YOUDEN: Source = Source { citation: "Youden 1950", reference: "Youden WJ. Cancer 1950;3:32-35." };
