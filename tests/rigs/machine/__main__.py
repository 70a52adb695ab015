"""Boots Debian's kernel in QEMU, on this machine's programs and this checkout (read-only), and runs `checks`.

Arguments choose checks by part of their names. Needs `.ci/install-desktops --all`, and downloads the kernel once.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs

_CHECKOUT = Path(__file__).parents[3]
_KERNEL = platformdirs.user_cache_path("gestured") / "kernel"
_MODULES = {
    "virtio_pci": "",
    "9pnet_virtio": "",
    "9p": "",
    "vivid": "n_devs=2 node_types=0x20001,0x20001 num_inputs=1,1 input_types=0,0",  # two webcams, each with metadata
}
_PATIENCE = 900  # seconds
_PASSED = "all checks passed"

_INIT = """#!/busybox sh
/busybox mkdir /bin /new; /busybox --install -s /bin
{load_modules}
mount -t tmpfs -o mode=755 root /new
cp -a /etc /new; cd /new; mkdir -p dev proc sys run tmp var root
{mount_shares}
for name in bin sbin lib lib64; do ln -s usr/$name $name; done
exec switch_root /new /lib/systemd/systemd --unit=checks.service --show-status=error
"""
_SETTINGS = {
    "machine-id": "0123456789abcdef0123456789abcdef\n",
    "pam.d/systemd-user": "account required pam_permit.so\nsession optional pam_systemd.so\n",
    "systemd/user/login.target": "[Unit]\nBindsTo=graphical-session.target\n",
    # In place of sleeping, it notes who has the camera at that moment.
    "systemd/system/systemd-suspend.service.d/pretend.conf": "[Service]\nExecStart=\n"
    "ExecStart=/bin/sh -c 'ls -l /proc/*/fd > /run/open-at-suspend; sleep 2'\n",
    "systemd/system/checks.service": f"""[Unit]
Wants=dbus.service systemd-logind.service user@0.service
After=dbus.service systemd-logind.service user@0.service
SuccessAction=poweroff-immediate
FailureAction=poweroff-immediate
[Service]
Type=oneshot
Environment=HOME=/root XDG_RUNTIME_DIR=/run/user/0 PYTHONUNBUFFERED=1
WorkingDirectory={_CHECKOUT}
ExecStart="{sys.executable}" -m tests.rigs.machine.checks {" ".join(sys.argv[1:])}
StandardOutput=tty
""",
}


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def kernel_version():
    if not list(_KERNEL.glob("lib/modules/*/modules.dep")):
        _KERNEL.mkdir(parents=True, exist_ok=True)
        (version,) = re.findall(r"Depends: linux-image-(\S+)", run("apt-cache", "depends", "linux-image-amd64"))
        run("apt-get", "download", f"linux-image-{version}", cwd=_KERNEL)
        run("dpkg-deb", "-x", next(_KERNEL.glob(f"linux-image-{version}_*.deb")), _KERNEL)
        run("depmod", "-b", _KERNEL, version)
    return next(_KERNEL.glob("lib/modules/*")).name


def make_initrd(folder, version, shares):
    root, loads = folder / "root", {}
    for name, text in _SETTINGS.items():
        (root / "etc" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "etc" / name).write_text(text)
    for name in ("passwd", "group", "ld.so.cache", "os-release"):
        shutil.copy(f"/etc/{name}", root / "etc")
    shutil.copy(shutil.which("busybox"), root)
    for module, options in _MODULES.items():
        needs = run("modprobe", "-d", _KERNEL, "-S", version, "--show-depends", module)
        for path in map(Path, re.findall(r"insmod (\S+)", needs)):
            shutil.copy(path, root)
            loads[path.name] = f"insmod /{path.name} {options if path.stem == module else ''}"
    options = "trans=virtio,version=9p2000.L,ro,cache=loose,msize=512000"
    mounts = (f"mkdir -p '.{path}'; mount -t 9p -o {options} {tag} '.{path}'" for tag, path in shares.items())
    (root / "init").write_text(_INIT.format(load_modules="\n".join(loads.values()), mount_shares="\n".join(mounts)))
    (root / "init").chmod(0o755)
    run("sh", "-c", "find . | cpio --quiet -o -H newc > ../initrd", cwd=root)
    return folder / "initrd"


def main():
    version = kernel_version()
    folders = sorted({"/usr", sys.base_prefix, sys.prefix, str(_CHECKOUT)})
    shares = {f"share{number}": path for number, path in enumerate(folders)}
    with tempfile.TemporaryDirectory() as folder:
        qemu = [
            *("timeout", str(_PATIENCE), "qemu-system-x86_64", "-accel", "tcg", "-cpu", "max"),
            *("-m", "1024", "-display", "none", "-serial", "stdio", "-no-reboot", "-nic", "none"),
            *("-kernel", _KERNEL / f"boot/vmlinuz-{version}", "-initrd", make_initrd(Path(folder), version, shares)),
            *("-append", "console=ttyS0 quiet loglevel=3 panic=-1 systemd.mask=systemd-udev-trigger.service"),
        ]
        for tag, path in shares.items():
            qemu += ["-virtfs", f"local,path={path},mount_tag={tag},security_model=none,readonly=on"]
        passed = False
        with subprocess.Popen(qemu, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as machine:
            for line in machine.stdout:
                print(line, end="", flush=True)
                passed = passed or _PASSED in line
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
