//! These are the sources of the methods that every paragraph may use. An analysis has its own.

pub struct Source {
    pub citation: &'static str,
    pub reference: &'static str,
}

pub const CLOPPER_PEARSON: Source = Source {
    citation: "Clopper and Pearson 1934",
    reference: "Clopper CJ, Pearson ES. The use of confidence or fiducial limits illustrated in the case of the binomial. Biometrika 1934;26:404-413.",
};
pub const DELONG: Source = Source {
    citation: "DeLong et al. 1988",
    reference: "DeLong ER, DeLong DM, Clarke-Pearson DL. Comparing the areas under two or more correlated receiver operating characteristic curves: a nonparametric approach. Biometrics 1988;44:837-845.",
};
pub const NEWCOMBE_AUC: Source = Source {
    citation: "Newcombe 2006",
    reference: "Newcombe RG. Confidence intervals for an effect size measure based on the Mann-Whitney statistic. Part 2: asymptotic methods and evaluation. Stat Med 2006;25:559-573.",
};
pub const OBUCHOWSKI: Source = Source {
    citation: "Obuchowski 1997",
    reference: "Obuchowski NA. Nonparametric analysis of clustered ROC curve data. Biometrics 1997;53:567-578.",
};
pub const WILSON: Source = Source {
    citation: "Wilson 1927",
    reference: "Wilson EB. Probable inference, the law of succession, and statistical inference. J Am Stat Assoc 1927;22:209-212.",
};
pub const YOUDEN: Source = Source {
    citation: "Youden 1950",
    reference: "Youden WJ. Index for rating diagnostic tests. Cancer 1950;3:32-35.",
};
