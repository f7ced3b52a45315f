#!/usr/bin/env bash
# Builds the copy in the working folder for aarch64, and writes ./python, which runs Debian's Python for it under QEMU.
# It needs qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross, and installs nothing outside its folders.
set -euo pipefail
host_python=$1
system=$(realpath -m "$2")  # kept from run to run

fetch_system() {
  mkdir -p "$system"/apt/{lists,archives}/partial && touch "$system/apt/status"
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures::=arm64 -o Debug::NoLocking=true
    -o Dir::State="$system/apt" -o Dir::State::status="$system/apt/status" -o Dir::Cache="$system/apt")
  "${apt[@]}" update
  "${apt[@]}" install --yes --download-only --no-install-recommends python3 libpython3-dev libstdc++6
  for package in "$system"/apt/archives/*.deb; do dpkg-deb --extract "$package" "$system"; done
}

[ -e "$system/usr/bin/python3" ] || fetch_system
python=$(readlink "$system/usr/bin/python3")
"$host_python" -m pip install --quiet --disable-pip-version-check --upgrade --target "$system/libraries" \
  --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 --python-version "${python#python}" \
  --only-binary :all: click hypothesis numpy pytest pytest-xdist rich scipy
cp -r "$("$host_python" -c 'import site; print(site.getsitepackages()[0])')"/hexsolve-*.dist-info "$system/libraries"

CC="aarch64-linux-gnu-gcc -I$system/usr/include/$python -idirafter $system/usr/include" CFLAGS="-DNDEBUG -fwrapv" \
  LDSHARED="aarch64-linux-gnu-gcc -shared" SETUPTOOLS_EXT_SUFFIX=.so \
  "$host_python" setup.py --quiet build_ext --inplace > /dev/null

# With -0, sys.executable is this script, so the processes that a test starts are emulated too.
cat > python <<END
#!/bin/sh
export PYTHONHOME="$system/usr" PYTHONPATH="\${PYTHONPATH:+\$PYTHONPATH:}$PWD:$system/libraries"
exec qemu-aarch64 -L "$system" -0 "$PWD/python" "$system/usr/bin/$python" "\$@"
END
chmod +x python
