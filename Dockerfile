# Untested: this image has not been built. Its steps are those of docs/ros.md.
FROM ros:jazzy-ros-base

COPY package.xml /tmp/cairn/
# rqt is left out, since the container has no screen.
RUN apt-get update \
    && rosdep install --from-paths /tmp/cairn --ignore-src -y \
        --skip-keys "python3-pyqt5 rqt_gui rqt_gui_py" \
    && rm -rf /var/lib/apt/lists/* /tmp/cairn
COPY --chmod=755 config/container_entry.sh /usr/local/bin/cairn

USER ubuntu
WORKDIR /home/ubuntu/workspace
SHELL ["/bin/bash", "-c"]

COPY config/requirements-ros.txt .
RUN python3 -m venv --system-site-packages .venv \
    && touch .venv/COLCON_IGNORE \
    && .venv/bin/pip install --no-cache-dir -r requirements-ros.txt

COPY --chown=ubuntu . src/cairn
RUN source /opt/ros/jazzy/setup.bash \
    && source .venv/bin/activate \
    && colcon build --metas src/cairn/colcon.meta \
    && source install/setup.bash \
    && python -c "from cairn.navigation.planning import warm_up; warm_up()" \
    && rm -rf build log \
    && mkdir -p ~/.local/share/cairn ~/.local/state/cairn ~/files

WORKDIR /home/ubuntu/files
ENTRYPOINT ["cairn"]
CMD ["run", "make a stone pickaxe"]
