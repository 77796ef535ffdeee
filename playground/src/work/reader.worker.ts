// The file readers are large, so they have a worker that starts only when a file is opened or saved.

import { readRecording, writeMap } from "gridtrail/formats";
import { readAmong } from "../maze/files/read";
import { matchFrom } from "../snake/match";
import { serve } from "./serve";

async function recording(file: File) {
  return matchFrom(readRecording(await file.arrayBuffer()));
}

const api = { map: readAmong, recording, writeMap };
export type Reader = typeof api;
serve(api);
