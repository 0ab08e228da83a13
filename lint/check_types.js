// `tsc --checkJs --strict` for the pages' scripts. The command itself cannot exempt a file that a
// checked one imports, so this asks the compiler for the errors of the checked files only.
//
// A script names the API's types with a comment: /** @import { GameState } from "blackjack-api" */

import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { EXEMPT } from "./exempt.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

const { options, fileNames, errors } = ts.parseJsonConfigFileContent(
  {
    include: ["service/blackjack_service/web", "lint/*.d.ts"],
    exclude: EXEMPT,
    compilerOptions: {
      checkJs: true,
      strict: true,
      noEmit: true,
      target: "es2022",
      lib: ["es2023", "dom", "dom.iterable"],
      module: "es2022",
      moduleResolution: "bundler",
      types: [],
      paths: { "blackjack-api": [resolve(ROOT, "lint/api.d.ts")] },
    },
  },
  ts.sys,
  ROOT,
);

const program = ts.createProgram(fileNames, options);
const faults = [...errors, ...fileNames.flatMap((name) => ts.getPreEmitDiagnostics(program, program.getSourceFile(name)))];

const host = { getCurrentDirectory: () => ROOT, getCanonicalFileName: (name) => name, getNewLine: () => "\n" };
process.stdout.write(ts.formatDiagnostics(faults, host));
process.exitCode = faults.length ? 1 : 0;
