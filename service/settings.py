"""Every setting: an option of `rapsheet serve`, and a `RAPSHEET_*` variable of the same name."""

from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.webhooks.settings import WebhookSettings


class Settings(WebhookSettings, CoreSettings):
    pass
