# One image for all five services: `docker run belay serve <service>`. Build it from the repository's root.
ARG NODE_IMAGE=node:24-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /src
COPY . .
# One step, so that no layer holds the development packages.
RUN npm run --silent build \
 && find . -name node_modules -prune -exec rm -rf {} + \
 && npx --yes "$(grep -o 'pnpm@[0-9.]*' infra/scripts/install.sh)" install \
      --frozen-lockfile --prod --filter belay-harness --ignore-scripts --reporter=silent \
 && mkdir /out && mv package.json dist node_modules /out \
 && cp infra/docker/*.sh infra/nats/nats.conf /out

FROM ${NODE_IMAGE}
COPY --from=build /out /opt/belay
# A new volume takes the owner of the directory that it is first mounted on.
RUN ln -s /opt/belay/dist/bin/belay.js /usr/local/bin/belay \
 && install -d -o 1000 -g 1000 /var/lib/belay/sandboxes /var/lib/belay/nats /etc/belay/nats \
      $(printf '/etc/belay/%s ' postgres store sandbox bash-tool agent gateway)
ENV NODE_ENV=production BELAY_HOST=0.0.0.0 BELAY_MONITOR_HOST=0.0.0.0 BELAY_SANDBOX_ROOT=/var/lib/belay/sandboxes
USER 1000:1000
EXPOSE 7400
ENTRYPOINT ["belay"]
