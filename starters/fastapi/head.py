"""A Front Door webhook endpoint, for FastAPI on Python 3.11 or later.

    pip install fastapi uvicorn
    env $(frontdoor mock secrets) python3 endpoint.py

It reads FRONTDOOR_WEBHOOK_SECRET, FRONTDOOR_NOTICE_SECRET (if you take review notices),
PORT (3000) and BIND_ADDRESS (127.0.0.1). It keeps its data in shop.db, in the working directory.
`uvicorn endpoint:app` runs it too, and takes the address from its own flags.
"""

import base64
import hmac
import json
import logging
import os
import re
import socket
import sqlite3
import sys
import threading
import time
import uuid
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Literal, NotRequired, TypedDict

import uvicorn
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect
