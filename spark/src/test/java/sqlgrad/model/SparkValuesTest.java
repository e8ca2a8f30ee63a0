package sqlgrad.model;

import org.junit.jupiter.api.Tag;

/** A part of {@link EngineContract}, which runs beside {@link SparkTrainingTest}. */
@Tag(Fixture.SLOW)
class SparkValuesTest extends OnSpark
    implements ValuesContract, AgreementContract, FreeTextContract {}
