package sqlgrad.model;

/** The other half of {@link EngineContract}. */
class SparkTableTest extends OnSpark
    implements PublishingContract, ExportContract, ResumeContract {}
