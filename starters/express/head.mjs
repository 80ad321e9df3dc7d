// A Front Door webhook endpoint, for Express 4 or 5 on Node 20 or later. Before Node 22.13 it also
// needs the sqlite3 program.
//
//   npm install express
//   env $(frontdoor mock secrets) node endpoint.mjs
//
// It reads FRONTDOOR_WEBHOOK_SECRET, FRONTDOOR_NOTICE_SECRET (if you take review notices),
// PORT (3000) and BIND_ADDRESS (127.0.0.1). It keeps its data in shop.db, in the working directory.

import { spawn } from "node:child_process";
import { createHmac, randomUUID, timingSafeEqual } from "node:crypto";
import { devNull } from "node:os";
import express from "express";
