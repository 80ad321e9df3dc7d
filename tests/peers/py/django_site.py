"""A Django site with a login form behind the CSRF check, a session, an upload and a download."""

import hashlib

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import path

from serving import serve

settings.configure(
    SECRET_KEY="only for this test",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    SESSION_ENGINE="django.contrib.sessions.backends.signed_cookies",
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
    ],
)


def login(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return JsonResponse({"token": get_token(request)})
    request.session["user"] = request.POST["user"]
    return redirect(request.build_absolute_uri("/account/"))


def account(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"user": request.session.get("user")})


def files(request: HttpRequest) -> HttpResponse:
    sent = request.FILES.get("file")
    if isinstance(sent, UploadedFile):
        return JsonResponse({"sha256": hashlib.sha256(sent.read()).hexdigest()})
    return HttpResponse(bytes(range(256)) * 160_000)


urlpatterns = [path("login/", login), path("account/", account), path("files/", files)]

if __name__ == "__main__":
    serve(lambda _origin: get_asgi_application())
