package sqlgrad.model;

import org.junit.jupiter.api.Tag;

/** The part of {@link EngineContract} that trains too many models for CI's time. */
@Tag("lengthy")
class SparkLengthyTest extends OnSpark
    implements PublishingContract,
        ExportContract,
        OnnxContract,
        ResumeContract,
        CheckContract,
        ThresholdContract,
        IntervalContract,
        DriftContract,
        AnomalyContract {}
