# One image for every service and for the command. To add your tasks, see docs/production.md.
ARG NODE_IMAGE=node:26-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /source
COPY . .
RUN npm run pack
RUN npm install --prefix /installed --offline --no-save --no-audit ./release/spotbatch-[0-9]*.tgz

FROM ${NODE_IMAGE}
# Outside /app, so that an image built on this one can `npm install` there without pruning it. Node looks in /node_modules
# from every folder, so a task anywhere can import from spotbatch.
COPY --from=build /installed/node_modules /node_modules
ENV NODE_ENV=production PATH=/node_modules/.bin:$PATH SPOTBATCH_HOST=0.0.0.0
RUN install -d -o node -g node /app
WORKDIR /app
# The user `node`, by number, which Kubernetes needs for runAsNonRoot.
USER 1000:1000
EXPOSE 7420
# No shell and no npm stand between SIGTERM and the drain.
ENTRYPOINT ["node", "/node_modules/spotbatch/dist/bin/spotbatch.js"]
CMD ["--help"]
