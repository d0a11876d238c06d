//! A reason says why a column has its role. "How it was read" shows it.

macro_rules! reasons {
    ($($name:ident: $text:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Reason { $($name,)* }

        impl Reason {
            pub fn text(self) -> &'static str {
                match self { $(Self::$name => $text,)* }
            }
        }
    };
}

reasons! {
    Chosen: "You chose this role.",
    OnlySurvivor: "No other reading gives a different result.",
    NoRole: "It holds neither scores nor classes.",
    Empty: "It has no values.",
    Unread: "It was not read, because the file is large.",
    RowNumber: "It numbers the rows.",
    Bookkeeping: "It describes the run, not the cases.",
    Covariate: "It is used for groups, clusters or costs.",
    NamesFolds: "Its name or its values name folds.",
    NamesRepeats: "It numbers the repeats of the cross-validation.",
    NamesSplits: "It marks the training rows and the held-out rows.",
    NamedId: "It is named like an ID.",
    SharedKey: "Its values identify the cases in several files.",
    OtherId: "It is an ID, but another column identifies the cases.",
    NamedLabel: "It is named like a label, and holds classes.",
    ScoredLabel: "A model's output refers to it.",
    TwoValues: "It is the label only because it has two values.",
    InCondition: "It is part of the label's condition.",
    CouldBeLabel: "It could be the label.",
    CopyOfLabel: "It repeats the label.",
    SourceOfLabel: "The label was made by a threshold on it.",
    OtherLabel: "It is another label.",
    ScoreOfOtherLabel: "It is the score of another label.",
    Overruled: "Another file holds the true labels.",
    NamedPrediction: "It is named like a prediction, and holds the classes.",
    HoldsClasses: "It holds the label's classes.",
    Reproduced: "A threshold on a score reproduces it.",
    ConfidenceOfPrediction: "It is high for every predicted class.",
    ProbabilityOfTruth: "It is named as the probability of the true class.",
    RepeatsScore: "It repeats another score of the same model.",
    ScoreOfClass: "It is one of a model's scores for each class.",
    NamedOutput: "It is named like a model's output.",
    Numbers: "It holds numbers, and has no other role.",
    OrderedWords: "It holds words that have an order.",
    Feature: "It is a feature beside a model's probabilities.",
    ScoreOfNoClass: "One score cannot tell more than two classes apart.",
    Constant: "It has the same value in every row.",
    NamedCount: "It is named like a count, and holds whole numbers.",
    FrequencyTable: "It counts each combination of the other columns.",
    SamplingWeight: "It is named like a sampling weight.",
    StratumWeight: "It is named like a weight, and has few values.",
    CouldBeWeight: "It could be a weight.",
    OtherWeight: "Another column holds the weights.",
    FreeWeight: "It is named like a weight, though it varies freely.",
    NamesModels: "Its groups hold the same cases, so it names models.",
    NamesNoModels: "Its groups hold different cases, so it names no models.",
    RepeatsCases: "The same cases come again for each of its values.",
    Hyperparameter: "It is a setting of the model.",
}
