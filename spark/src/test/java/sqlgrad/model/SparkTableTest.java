package sqlgrad.model;

import org.junit.jupiter.api.Tag;

/** The part of {@link EngineContract} that trains too many models of tables for CI's time. */
@Tag("lengthy")
class SparkTableTest extends OnSpark
    implements PublishingContract, ExportContract, ResumeContract {}
