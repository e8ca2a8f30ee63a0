package sqlgrad.model;

/** What every engine must do. */
interface EngineContract
    extends CheckContract,
        TrainingContract,
        TableContract,
        LearningContract,
        PrivacyContract,
        FreeTextContract,
        AgreementContract,
        WorkContract,
        ThresholdContract,
        IntervalContract,
        DriftContract,
        AnomalyContract,
        ValuesContract,
        LanguageContract,
        AuditContract,
        OnnxContract,
        InferenceContract,
        TokenizerContract,
        LoadingContract,
        ResumeContract,
        PublishingContract,
        SafetyContract,
        ExportContract {}
