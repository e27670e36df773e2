# From the project's root: docker build -f deploy/Dockerfile -t parlour:1.1.0 .

FROM python:3.13-slim AS build
# The root is read-only at run time, so Python could not keep bytecode of its own making.
ENV UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy
WORKDIR /source
COPY . .
RUN pip install --no-cache-dir --only-binary :all: -c constraints.txt uv
# hadolint ignore=DL3059
RUN uv venv /opt/parlour \
    && uv pip install --python /opt/parlour --only-binary :all: --no-binary parlour -c constraints.txt . \
    && uv pip uninstall --python /opt/parlour py-rattler

FROM python:3.13-slim
COPY --from=build /opt/parlour /opt/parlour
# numba keeps the compiled search in /cache. It is not built in: it is for one model of CPU, and
# numba reads no cache that it cannot also write.
RUN install -d -o 10001 -g 10001 /cache
ENV PATH=/opt/parlour/bin:$PATH \
    XDG_CACHE_HOME=/cache \
    PARLOUR_HOST=0.0.0.0 \
    PARLOUR_OPEN_MODE=false
USER 10001:10001
EXPOSE 8000
ENTRYPOINT ["parlour"]
CMD ["api"]
