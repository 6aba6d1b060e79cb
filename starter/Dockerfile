FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir /source && useradd --create-home helpdesk

USER helpdesk
WORKDIR /home/helpdesk
EXPOSE 8000
CMD ["helpdesk", "serve", "--host", "0.0.0.0", "--workers", "2"]
