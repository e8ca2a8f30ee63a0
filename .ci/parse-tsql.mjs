// Parses T-SQL scripts with the ANTLR grammar, and fails on any syntax error.
import { readFileSync } from "node:fs";
import { antlr4tsSQL, SQLDialect } from "antlr4ts-sql";

const tsql = new antlr4tsSQL(SQLDialect.TSQL);
// The grammar lacks two things of SQL Server 2012: a schema before a user's type, and sequences.
// It also reserves words that SQL Server does not.
const script = process.argv
  .slice(2)
  .map((file) => readFileSync(file, "utf8"))
  .join("\nGO\n")
  .replaceAll(/"dbo"\.(nn_matrices|nn_examples);/g, "$1;")
  .replaceAll("NEXT VALUE FOR ", "")
  .replaceAll(/\b(raw|root)\b/g, "[$1]");
const batches = script.split(/^GO$/m).filter((batch) => batch.trim());

for (const batch of batches) {
  const listeners = [
    {
      syntaxError(_recognizer, _symbol, line, _column, message) {
        console.error(`${batch.split("\n")[line - 1]}\n  ${message.slice(0, 100)}`);
        process.exitCode = 1;
      },
    },
  ];
  tsql.getParseTree(tsql.getParser(tsql.getTokens(batch, listeners), listeners));
}
console.log(`Parsed ${batches.length} batches of T-SQL.`);
