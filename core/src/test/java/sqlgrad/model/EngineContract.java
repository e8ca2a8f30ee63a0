package sqlgrad.model;

/** What every engine must do. */
interface EngineContract
    extends CheckContract,
        TrainingContract,
        TableContract,
        ValuesContract,
        LanguageContract,
        InferenceContract,
        TokenizerContract,
        LoadingContract,
        ResumeContract,
        PublishingContract,
        SafetyContract,
        ExportContract {}
