"""The link from JupyterLab's server to the browser, as `wordgeom lab` sets it up."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once. By default TCP holds an explorer's new picture back until the
    browser acknowledges the kernel's "busy", which can take 40 ms."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
