package sqlgrad.model;

/** One half of {@link EngineContract}, so that the two can run side by side. */
class SparkTrainingTest extends OnSpark
    implements TrainingContract,
        LoadingContract,
        TokenizerContract,
        InferenceContract,
        LanguageContract {}
