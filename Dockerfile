FROM node:24-bookworm-slim AS build
WORKDIR /src
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm pack --pack-destination /tmp && npm install --global --prefix /opt/belfry /tmp/belfry-*.tgz

FROM node:24-bookworm-slim
# Postgres lets a lone container run without DATABASE_URL; tini reaps what the agents' commands leave behind.
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ca-certificates curl git postgresql procps tini \
  && rm -rf /var/lib/apt/lists/* /var/lib/postgresql/* \
  && install -d -o node -g node -m 700 /data
COPY --from=build /opt/belfry /opt/belfry
ENV PATH=/opt/belfry/bin:$PATH BELFRY_HOME=/data BELFRY_HOST=0.0.0.0
USER node
WORKDIR /data
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["tini", "--", "belfry"]
