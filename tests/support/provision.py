"""Installs what the tests need besides Python packages. `make test` runs it."""

from service.launcher import redis_program


def main():
    redis_program.find()


if __name__ == "__main__":
    main()
