package sqlgrad.model;

import org.junit.jupiter.api.Tag;

/** The other half of {@link EngineContract}. */
@Tag(Fixture.SLOW)
class SparkTableTest extends OnSpark
    implements PublishingContract,
        ExportContract,
        ResumeContract,
        AgreementContract,
        FreeTextContract {}
