// Reads a JSON list of [function, body] from standard input, and writes the client's answers.

import { text } from "node:stream/consumers";
import { stdin, stdout } from "node:process";
import * as client from "../../../web/src/client/index.ts";

function answer([name, body]) {
  try {
    return client[name](body);
  } catch (error) {
    if (!(error instanceof client.KingCellError)) throw error;
    const { code, message, errors, index, reason } = error;
    return { code, detail: message, errors, index, reason };
  }
}

stdout.write(JSON.stringify(JSON.parse(await text(stdin)).map(answer)));
