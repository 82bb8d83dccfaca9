#!/usr/bin/env node
import module from "node:module";

// Node has this cache from version 22.1.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();

// The commands share so many chunks that loading them takes longer than scoring a small file. So the build gives
// `score` a few of its own.
await (process.argv[2] === "score" ? import("./score-alone.js") : import("./all-commands.js"));
