"""A Front Door webhook endpoint, for Python 3.11 or later. It needs no package.

    env $(frontdoor mock secrets) python3 endpoint.py

It reads FRONTDOOR_WEBHOOK_SECRET, FRONTDOOR_NOTICE_SECRET (if you take review notices),
PORT (3000) and BIND_ADDRESS (127.0.0.1). It keeps its data in shop.db, in the working directory.
"""

import base64
import hmac
import json
import logging
import os
import re
import sqlite3
import sys
import threading
import time
import uuid
from collections.abc import Callable, Mapping
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Literal, NotRequired, TypedDict
