__version__ = '2.4.0+cu124'
cuda: Optional[str] = '12.4'
CUDA_GCC_VERSIONS: VersionMap = {
    '12.0': ((6, 0, 0), (13, 0)),
}
named_arches = collections.OrderedDict([('Ampere', '8.0;8.6+PTX')])
supported_arches = ['8.0', '9.0a']
