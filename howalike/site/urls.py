from django.urls import include, path
from django.views.generic import RedirectView

from howalike.site.admin.site import site
from howalike.site.health import health

urlpatterns = [
    path("", include("annotation.urls")),
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("health", health),
    path("admin/", site.urls),
    path("api/v1/", include("howalike.site.api.urls")),
]
