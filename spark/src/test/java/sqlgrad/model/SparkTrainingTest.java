package sqlgrad.model;

import org.junit.jupiter.api.Tag;

/** A part of {@link EngineContract}, which runs beside {@link SparkValuesTest}. */
@Tag(Fixture.SLOW)
class SparkTrainingTest extends OnSpark
    implements TrainingContract,
        LoadingContract,
        TokenizerContract,
        InferenceContract,
        LanguageContract {}
