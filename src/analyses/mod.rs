//! Each analysis is one module, with its settings, options, numbers, charts, tables and sentences.
//!
//! Within one section, a report follows the order of this list.

pub mod analysis;
pub mod definition;
mod list;
mod prelude;
pub mod results;

pub mod bootstrap;
#[cfg(feature = "full")]
pub mod boundaries;
pub mod calibration;
pub mod choice;
pub mod comparison;
pub mod folds;
pub mod groups;
#[cfg(feature = "full")]
pub mod lab;
pub mod low_fpr;
pub mod net_benefit;
pub mod partial_auc;
pub mod row_list;
pub mod sample_size;
pub mod slices;
pub mod validation;
pub mod verdict;
pub mod zones;

pub use results::Answer;

// Each line has a module, the struct of its settings if it has any, and each of its questions with that question's view.
list::analyses! {
    net_benefit { DecisionAnalysis: NetBenefitView }
    bootstrap { Bootstrap: BootstrapView }
    partial_auc { PartialAuc: PartialAucView }
    low_fpr(LowFprSettings) { LowFpr: LowFprView }
    folds { Folds: FoldsView }
    calibration(CalibrationSettings) { Calibration: CalibrationView, Recalibration: RecalibrationView }
    zones(ZoneSettings) { Zones: ZonesView }
    choice { ChoiceOutcome: ChoiceView }
    validation(SplitPlan) { ThresholdInterval: ValidationView, Validation: ValidationView }
    groups(GroupSettings) { Groups: GroupsView }
    sample_size(SampleSizeSettings) { SampleSize: SampleSizeView }
    verdict(VerdictSettings) { Verdict: VerdictView, ClassTable: ClassTableView, RankPlot: RankPlotView, Corners: CornersView }
    slices { ModelSlices: SlicesView, GainSlices: SlicesView }
    comparison(ComparisonSettings) { Comparison: ComparisonView, Crossings: CrossingsView, Mcnemar: McnemarView, Difference: DifferenceView }
    row_list { RowList: RowListView }
    #[cfg(feature = "full")] lab(LabSettings) { Lab: LabView }
    #[cfg(feature = "full")] boundaries { Boundaries: BoundariesView }
}
