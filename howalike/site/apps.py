from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "howalike.site"
    label = "howalike"
