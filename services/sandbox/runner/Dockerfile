# The default image of a sandbox. A worker builds it when its engine lacks it. Any image with bash will do in its
# place; the network and connectors need perl too.
ARG BASE=node:24-bookworm-slim
FROM ${BASE}

RUN apt-get update \
 && apt-get install --yes --no-install-recommends \
      ca-certificates curl git jq patch procps python-is-python3 python3 python3-pip python3-venv ripgrep unzip xz-utils \
 && rm -rf /var/lib/apt/lists/*

# The root is read-only, so `pip install` can only write to the sandbox's home, and breaks nothing.
ENV PIP_BREAK_SYSTEM_PACKAGES=1 NPM_CONFIG_PREFIX=/home/agent/.local PATH=/home/agent/.local/bin:$PATH
USER nobody
