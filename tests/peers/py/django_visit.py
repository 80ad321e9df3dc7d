"""Uses `django_site.py` at the given URL as a browser would, and prints what it saw."""

import hashlib
import json
import sys

import httpx

site = sys.argv[1]
with httpx.Client(
    base_url=site, headers={"Origin": site}, follow_redirects=True, trust_env=False, timeout=60
) as browser:
    form = {"user": "ada", "csrfmiddlewaretoken": browser.get("/login").json()["token"]}
    forged = browser.post("/login/", data=form, headers={"Origin": "http://elsewhere.example"})
    login = browser.post("/login/", data=form)
    upload = browser.post("/files/", data=form, files={"file": bytes(range(256)) * 8_000})
    download = browser.get("/files/")
    seen = {
        "forged": forged.status_code,
        "login": [login.status_code, str(login.url).removeprefix(site), login.text[:40]],
        "upload": [upload.status_code, upload.text[:100]],
        "download": [len(download.content), hashlib.sha256(download.content).hexdigest()],
    }
print(json.dumps(seen))
