#!/usr/bin/env node
import module from "node:module";

// Node has this cache from version 22.1.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();

// All commands together have so many chunks that loading them takes longer than scoring a small file. So the build
// gives the common ones a single file.
if (["score", "compare", "table", "errors"].includes(process.argv[2])) require("./common-commands.js");
else void import("./all-commands.js");
