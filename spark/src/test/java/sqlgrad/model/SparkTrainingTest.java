package sqlgrad.model;

import org.junit.jupiter.api.Tag;

/** One half of {@link EngineContract}, so that the two can run side by side. */
@Tag(Fixture.SLOW)
class SparkTrainingTest extends OnSpark
    implements CheckContract,
        TrainingContract,
        LoadingContract,
        ValuesContract,
        TokenizerContract,
        InferenceContract,
        LanguageContract {}
