//! This module recognises the usual meanings of column names, file names and class names.

use super::cell::is_digit;
use crate::text::decimal;

/// A name is normalised to snake case: `.pred_Class`, `predClass` and `Pred class` all become `pred_class`.
pub struct Name(String);

const LABELS: &str = "label labels y y_true ytrue y_test y_val y_valid target targets class truth true \
    ground_truth groundtruth gt gold gold_standard reference actual obs observed outcome status diagnosis dx \
    klasse wahrheit diagnose classe clase etiqueta étiquette etichetta";
const LABEL_WORDS: &str = "label labels truth true actual outcome target gold gt groundtruth";
const TRUTH_WORDS: &str = "true ytrue truth groundtruth gt gold actual obs observed reference";
const COVARIATES: &str = "age sex gender male female race ethnicity";
const PREDICTION_WORDS: &str =
    "pred preds predict predicted prediction predictions scored ypred yhat hat pgr vorhersage";
const PROBABILITY_WORDS: &str = "prob probs proba probas probability probabilities risk";
const LOGIT_WORDS: &str = "logit logits margin logodds";
const CONFIDENCE_WORDS: &str = "confidence conf certainty logprob";
const IDS: &str = "row row_ids rowindex row_index rowid uid uuid key filename patient subject participant mrn \
    patientid subjectid caseid sampleid userid recordid patient_no patient_number";
const PERSONS: &str = "patient subject participant person user customer speaker mrn";
/// These words name a person only before a word such as "id".
const SHORT_PERSONS: &str = "pat pt subj usubj client member student cust";
const ID_WORDS: &str = "id ids no nr num number code key name idx uid uuid hash";
const SITES: &str =
    "site centre center hospital clinic institution facility ward region country store branch";
const REPEATS: &str = "repeat repeats rep repetition repeat_id repeat_idx rep_id cv_repeat";
const OCCASIONS: &str = "visit time timepoint day week month year wave session eye side view image slice";
const INDEXES: &str = "index idx inst level_0 nr row_number";
const FOLDS: &str = "fold folds kfold k_fold cv_fold cvfold fold_id fold_idx fold_index fold_number resample";
const FREQUENCIES: &str = "freq frequency counts cnt count_star num_rows n_rows anzahl";
const WEIGHT_WORDS: &str = "weight weights wt wgt";
const DESIGN_WORDS: &str = "sample sampling samp survey svy case design instance row ipw iptw inverse";
const MODELS: &str = "model config model_name model_id wflow_id classifier algorithm learner estimator";
const TUNING: &str = "mtry min_n trees n_trees ntree nrounds n_estimators max_depth tree_depth learning_rate \
    learn_rate penalty mixture neighbors n_neighbors min_node_size interaction_depth shrinkage n_minobsinnode \
    cost_complexity epoch epochs seed random_state repeat iter";
const CURVES: &str =
    "fpr fprs tpr tprs fnr precision precisions recall recalls thresholds sensitivity specificity";
const BOOKKEEPING: &str = "timestamp date datetime created_at updated_at threshold cutoff";

const POSITIVES: &str = "1 true yes positive positives pos + case cases malignant disease diseased sick ill \
    abnormal event present fraud fraudulent spam anomaly cancer dead died deceased \
    pathogenic tumor tumour toxic attack malicious malware faulty defective \
    ja wahr positiv fall krank maligne bösartig oui vrai positif cas malade malin sí si sì verdadero vero \
    positivo caso maligno enfermo malato sim verdadeiro doente waar positief ziek tak prawda pozytywny \
    sant sand sann kyllä tosi igen igaz ano pravda да истина ναι evet doğru";
const NEGATIVES: &str = "0 -1 false no negative negatives neg - control controls ctrl benign healthy normal \
    absent none legit legitimate ham alive survived nonevent \
    nein falsch negativ kontrolle gesund benigne gutartig non faux négatif témoin sain bénin falso negativo \
    benigno sano controllo não nao controle saudável nee onwaar negatief gezond nie fałsz negatywny \
    nej nei falskt falsk usann ei epätosi nem hamis ne nepravda нет ложь όχι hayır yanlış";
/// These words have a meaning only in pairs, with the positive one first. F is negative beside T, but not beside M.
const PAIRS: &str = "y/n t/f m/b p/n j/n fake/real deepfake/real unsafe/safe genuine/impostor genuine/imposter \
    correct/incorrect active/inactive active/decoy genuine/impostors genuine/imposters";
const NEGATIONS: [&str; 3] = ["non", "not", "no"];
/// These class names cannot be used as nouns in a sentence.
const ANSWERS: &str = "true false yes no + - ja nein wahr falsch oui non vrai faux sí si sì verdadero falso vero \
    sim não verdadeiro waar onwaar nee tak nie";

fn has(list: &str, word: &str) -> bool {
    !word.is_empty() && list.as_bytes().split(|&byte| byte == b' ').any(|entry| entry == word.as_bytes())
}

impl Name {
    pub fn of(text: &str) -> Self {
        let (mut name, mut before) = (String::new(), ' ');
        for letter in text.chars().take(200) {
            if letter.is_alphanumeric() {
                let starts_word = !before.is_alphanumeric() || before.is_lowercase() && letter.is_uppercase();
                name.extend((starts_word && !name.is_empty()).then_some('_'));
                name.extend(letter.to_lowercase());
            }
            before = letter;
        }
        Self(name)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.split('_')
    }

    /// Returns the words that say which label this is: `crack` of `true_crack`, or `prob1` of `prob1_outcome`.
    pub fn label_subject(&self) -> Vec<&str> {
        let subject =
            Vec::from_iter(self.words().filter(|word| !has(LABEL_WORDS, word) && !has("y is has", word)));
        if subject.is_empty() { self.words().collect() } else { subject }
    }

    pub fn has_word(&self, list: &str) -> bool {
        self.words().any(|word| has(list, word))
    }

    pub fn is_label(&self) -> bool {
        has(LABELS, &self.0)
    }

    /// Matches names such as `true_class`, or `label.1`, which is pandas' name for a second `label` column.
    pub fn mentions_label(&self) -> bool {
        (self.words().any(|word| has(LABEL_WORDS, word.trim_end_matches(char::is_numeric)))
            || self.0.starts_with("y_true_"))
            && !self.is_prediction()
            && !self.is_score()
    }

    pub fn is_like_label(&self) -> bool {
        self.is_label() || self.mentions_label()
    }

    /// Tells `true_label` from a plain `label`, which some libraries use for the prediction.
    pub fn says_truth(&self) -> bool {
        self.has_word(TRUTH_WORDS)
    }

    /// Tells `true_label` and `gold` from `true_positive` and `actual_amount`, which may be about something else.
    pub fn is_true_label(&self) -> bool {
        let is_noun = |word: &str| word == "truth" || has(LABELS, word) && !has(TRUTH_WORDS, word);
        self.says_truth() && (self.is_label() || self.words().any(is_noun))
    }

    pub fn is_covariate(&self) -> bool {
        self.has_word(COVARIATES) && !self.is_score() && !self.is_prediction()
    }

    pub fn is_frequency(&self) -> bool {
        has(FREQUENCIES, &self.0)
    }

    pub fn is_prediction(&self) -> bool {
        // A hat marks an estimate in `y_hat`, but alone it is the leverage of a regression.
        self.has_word(PREDICTION_WORDS) && self.0 != "hat"
    }

    pub fn is_confidence(&self) -> bool {
        self.has_word(CONFIDENCE_WORDS)
    }

    pub fn is_probability(&self) -> bool {
        self.has_word(PROBABILITY_WORDS)
    }

    pub fn is_logit(&self) -> bool {
        self.has_word(LOGIT_WORDS)
            || ["log_odds", "decision_function"].iter().any(|&name| self.0.contains(name))
    }

    pub fn is_score(&self) -> bool {
        // SPSS calls a predicted probability PRE_1.
        let is_of_spss = self.0.strip_prefix("pre_").is_some_and(|rest| rest.parse::<u16>().is_ok());
        is_of_spss
            || self.has_word("score scores logit logits")
            || self.is_probability()
            || self.is_confidence()
    }

    /// Returns whether the name speaks of a model's output, as a score or as a predicted class.
    pub fn is_output(&self) -> bool {
        self.spells_output() || self.has_word("p pr pd")
    }

    /// Does the same without the abbreviations that markers share, such as `p_tau` and `PD_L1`.
    pub fn spells_output(&self) -> bool {
        self.is_score()
            || self.is_prediction()
            || self.has_word("model fitted phat oof")
            || self.0.contains("decision_function")
    }

    /// Matches a column that says whether a prediction was right.
    pub fn is_correctness(&self) -> bool {
        self.has_word("correct acc accuracy")
    }

    /// Matches `patient`, `PatientID` and `user_no`, but not `patient_age`.
    pub fn is_person(&self) -> bool {
        let has_id = self.has_word(ID_WORDS);
        let is_person = |word: &str| {
            let joined = word.strip_suffix("id");
            let stem = joined.unwrap_or(word);
            has(PERSONS, stem) || has(SHORT_PERSONS, stem) && (has_id || joined.is_some())
        };
        match Vec::from_iter(self.words().filter(|word| !has(ID_WORDS, word)))[..] {
            [word] => is_person(word),
            [.., word] => has_id && is_person(word),
            [] => false,
        }
    }

    pub fn is_site(&self) -> bool {
        self.has_word(SITES) && !self.is_person()
    }

    /// Matches the column that numbers the repeats of a cross-validation.
    pub fn is_repeat(&self) -> bool {
        has(REPEATS, &self.0)
    }

    /// Matches a column that tells apart several measurements of one person.
    pub fn is_occasion(&self) -> bool {
        self.has_word(OCCASIONS)
    }

    pub fn is_id(&self) -> bool {
        let mentions_id =
            self.0 == "id" || self.0 == "id2" || self.0.ends_with("_id") || self.0.starts_with("id_");
        (mentions_id || has(IDS, &self.0)) && !self.is_score()
    }

    pub fn is_index(&self) -> bool {
        has(INDEXES, &self.0) || self.0.starts_with("unnamed") || self.0.starts_with("index_level")
    }

    pub fn is_fold(&self) -> bool {
        has(FOLDS, &self.0)
    }

    pub fn is_count(&self) -> bool {
        has("count n", &self.0)
    }

    /// Matches a name that could only be that of a weight or a count.
    pub fn is_weight(&self) -> bool {
        has(WEIGHT_WORDS, &self.0) || self.is_sampling_weight() || self.is_count()
    }

    pub fn mentions_weight(&self) -> bool {
        let is_short = self.0 == "w" || self.0.starts_with("wt");
        (self.has_word(WEIGHT_WORDS) || is_short) && !self.has_word("g mg kg lb lbs oz grams")
    }

    pub fn is_sampling_weight(&self) -> bool {
        self.mentions_weight() && self.has_word(DESIGN_WORDS) || has("pweight ipw iptw sampleweight", &self.0)
    }

    pub fn is_model(&self) -> bool {
        has(MODELS, &self.0)
    }

    pub fn is_tuning(&self) -> bool {
        has(TUNING, &self.0) || self.0.starts_with("param_")
    }

    pub fn is_bookkeeping(&self) -> bool {
        has(BOOKKEEPING, &self.0)
    }

    /// Matches the coordinates of a curve, which programs often save beside the scores.
    pub fn is_curve(&self) -> bool {
        self.words().last().is_some_and(|word| has(CURVES, word))
    }

    pub fn is_features(&self) -> bool {
        self.has_word("features embedding")
    }

    /// Returns whether this name suggests that its line is a header.
    pub fn is_known(&self) -> bool {
        let is_value = self.0 == "true" || self.0 == "y" || self.0.contains(is_digit);
        let is_short = self.words().count() <= 3;
        let names_role =
            self.is_label() || self.is_score() || self.is_prediction() || self.is_id() || self.is_fold();
        !is_value && is_short && names_role
    }
}

/// Returns what follows each negation that a key starts with.
fn denied(key: &str) -> impl Iterator<Item = &str> {
    NEGATIONS.iter().filter_map(|word| key.strip_prefix(word))
}

/// Returns whether a class key is positive (true) or negative (false) by convention, if it is either.
pub fn polarity(key: &str) -> Option<bool> {
    let is_denial = denied(key).any(|rest| rest.starts_with([' ', '_', '-']));
    if has(NEGATIVES, key) || is_denial { Some(false) } else { has(POSITIVES, key).then_some(true) }
}

/// Returns one key for all the ways to write a class: `yes`, `positive` and Hugging Face's `label_1` all give `1`.
pub fn meaning(key: &str) -> &str {
    let key = key.strip_prefix("label_").unwrap_or(key);
    polarity(key).map_or(key, |is_positive| if is_positive { "1" } else { "0" })
}

/// Returns which of two class keys is positive, if they are a known pair. Words that both keys share are passed over.
pub fn positive_of(keys: [&str; 2]) -> Option<usize> {
    let of_pair = |keys: [&str; 2]| (0..2).find(|&at| is_positive_beside(keys[at], keys[1 - at]));
    of_pair(keys).or_else(|| of_pair(distinct_words(keys).each_ref().map(String::as_str)))
}

fn is_positive_beside(this: &str, other: &str) -> bool {
    denied(other).any(|rest| rest.trim_start_matches([' ', '_', '-']) == this)
        || (polarity(this), polarity(other)) == (Some(true), Some(false))
        || has(PAIRS, &format!("{this}/{other}"))
}

/// Returns what is left of each text without the words that the other has: `ER+` and `ER-` give `+` and `-`.
pub fn distinct_words(texts: [&str; 2]) -> [String; 2] {
    let words = texts.map(|text| {
        let (body, sign) = text.split_at(text.trim_end_matches(['+', '-']).len());
        let words = body.split(|letter: char| !letter.is_alphanumeric()).chain([sign]);
        Vec::from_iter(words.filter(|word| !word.is_empty()))
    });
    let own_words =
        |at: usize| words[at].iter().copied().filter(|word| !words[1 - at].contains(word)).collect();
    [0, 1].map(own_words).map(|own: Vec<&str>| own.join(" "))
}

pub fn is_noun(key: &str) -> bool {
    key.chars().count() > 1 && decimal::parse(key).is_none() && !has(ANSWERS, key)
}

/// Returns a file's name without its folders.
pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

pub fn stem(file: &str) -> &str {
    let file = file.strip_suffix(".gz").unwrap_or(file);
    match file.rsplit_once('.') {
        Some((stem, ending)) if !stem.is_empty() && ending.len() <= 7 && !ending.contains(['/', ' ']) => stem,
        _ => file,
    }
}
