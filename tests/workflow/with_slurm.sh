#!/usr/bin/env bash
# Usage: unshare -n -m with_slurm.sh SCRATCH COMMAND...
# Runs COMMAND beside a one-node Slurm that listens on a private loopback, then stops it. Needs root.
set -euo pipefail
scratch=$1
shift
host=$(hostname -s)

ip link set lo up
# With 127.0.0.1 alone, Slurm's getaddrinfo finds no address.
ip address add 127.0.0.2/8 dev lo
mkdir -p "$scratch"/{etc,state,spool} /etc/slurm
# SLURM_CONF is not enough, because Snakemake's job steps drop it.
mount --bind "$scratch/etc" /etc/slurm
cat >/etc/slurm/slurm.conf <<CONF
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$scratch/munge.socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
AccountingStorageType=accounting_storage/none
JobCompType=jobcomp/filetxt
JobCompLoc=$scratch/completed
MpiDefault=none
MailProg=/bin/true
ReturnToService=2
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=4 RealMemory=16000
PartitionName=main Nodes=ALL Default=YES
CONF

trap 'kill $(jobs -p); wait' EXIT
mungekey -c -k "$scratch/munge.key"
munged -F -f --key-file "$scratch/munge.key" --socket "$scratch/munge.socket" \
    --pid-file "$scratch/munge.pid" --seed-file "$scratch/munge.seed" >"$scratch/munge.log" 2>&1 &
timeout 30 bash -c 'until [ -S "$0" ]; do sleep 0.2; done' "$scratch/munge.socket"
slurmctld -D >"$scratch/slurmctld.log" 2>&1 &
slurmd -D >"$scratch/slurmd.log" 2>&1 &
timeout 60 bash -c 'until sinfo -h -o %t 2>/dev/null | grep -qx idle; do sleep 0.5; done'
"$@"
